"""Runs functions with the signature of SciPy's cg as candidates."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from . import signatures
from .arrays import ARRAYS, NumpyArrays
from .model import Framework, Message, Options, Point, Problem, Runner, UnavailableError, Work
from .server import serve_offers

if TYPE_CHECKING:
    from .model import Doubles


@dataclass(frozen=True)
class Solver:
    """A function f(A, b, x0=, rtol=, atol=, maxiter=) that returns x, or x and SciPy's info.

    A function or class that needs only A is a set-up. It returns a function f(b, x0=, ...), or an
    object with such a method `solve`. `arrays` is "numpy", or "cupy" or "torch" for the GPU.
    """

    function: Callable[..., Any]
    name: str
    arrays: str = "numpy"

    def describe(self) -> Message:
        specs = {spec["name"]: spec for spec in signatures.setting_specs(self.function)}
        own = specs.pop("preconditioner", {"default": "own", "choices": ["own"]})
        return {
            "name": self.name,
            "description": (self.function.__doc__ or "").strip().partition("\n")[0][:100],
            "device": "cpu" if self.arrays == "numpy" else "gpu",
            "preconditioners": own["choices"],
            "own_preconditioner": own["default"],
            "settings": list(specs.values()),
            "setup": "timed" if signatures.is_set_up(self.function) else "none",
            "own_process": True,
        }

    def open(self, _threads: int, device: int) -> Framework:
        return FunctionFramework(self.function, ARRAYS[self.arrays](device))


class FunctionFramework(Framework):
    def __init__(self, function: Callable[..., Any], arrays: NumpyArrays) -> None:
        self._function = function
        self._arrays = arrays
        self._nvtx = arrays.nvtx()

    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        return FunctionRunner(self._function, self._arrays, problem, scope, options)

    def identity(self) -> dict[str, str]:
        return self._arrays.identity()

    def fence(self) -> None:
        self._arrays.fence()

    def push_range(self, name: str) -> None:
        if self._nvtx:
            self._nvtx[0](name)

    def pop_range(self) -> None:
        if self._nvtx:
            self._nvtx[1]()


class FunctionRunner(Runner):
    def __init__(
        self,
        function: Callable[..., Any],
        arrays: NumpyArrays,
        problem: Problem,
        scope: str,
        options: Options,
    ) -> None:
        import numpy as np

        self._function = function
        self._arrays = arrays
        self._options = options
        self._prepared = scope == "prepared"
        self._has_set_up = signatures.is_set_up(function)
        settings = {**options.settings, "preconditioner": options.preconditioner}
        self._arguments = signatures.chosen_arguments(function, settings)
        self._n = problem.n
        self._a = arrays.matrix(problem)
        self._b = arrays.vector(problem.b)
        self._x0 = arrays.vector(np.zeros(problem.n) if problem.x0 is None else problem.x0)
        self._fingerprint = self._current_fingerprint()
        self._x: Any = None
        self._solve: Callable[..., Any] | None = None
        # Reading a signature is slow, so it is done once, and not in every set-up.
        self._keywords = None if self._has_set_up else signatures.accepted_keywords(function)

    def set_up(self) -> None:
        if not self._has_set_up:
            self._solve = partial(self._function, self._a, **self._arguments)
            return
        built = self._function(self._a, **self._arguments)
        self._solve = getattr(built, "solve", built)
        if not callable(self._solve):
            raise UnavailableError(
                "it takes only A, so it must return a function of b or an object with a method "
                f"solve, but it returned {type(built).__name__}"
            )

    def tear_down(self) -> None:
        self._solve = None

    def describe(self) -> Message:
        adjustable = self._keywords is None or self._keywords & {"rtol", "atol", "tol"}
        arguments = "".join(f", {name}={value!r}" for name, value in self._arguments.items())
        name = getattr(self._function, "__name__", "solver")
        return {
            "stopping_norm": "other" if adjustable else None,
            "recipe": f"{name}(A{'' if self._has_set_up else ', b'}{arguments})",
        }

    def set_tolerances(self, rtol: float, atol: float) -> None:
        self._options = replace(self._options, rtol=rtol, atol=atol)

    def call(self, callback: Callable[..., None] | None = None) -> Work:
        if not self._prepared:
            self.set_up()
        assert self._solve is not None
        if self._keywords is None:
            self._keywords = signatures.accepted_keywords(self._solve)
        options = self._options
        offered = {
            "x0": self._arrays.copy(self._x0) if "x0" in self._keywords else None,
            "rtol": options.rtol,
            "tol": options.rtol,
            "atol": options.atol,
            "maxiter": options.maxiter,
            "callback": callback,
        }
        given = {name: offered[name] for name in self._keywords if offered[name] is not None}
        result = self._solve(self._b, **given)
        if not self._prepared:
            self.tear_down()
        self._x, info = result if isinstance(result, tuple) and len(result) == 2 else (result, None)
        return _work_of(info)

    def solve(self, history: list[Point] | None) -> tuple[Work, Doubles]:
        # SciPy's callback is called once an iteration. Timed calls go without it.
        steps: list[None] = []
        work = self.call(lambda *_: steps.append(None))
        if self._current_fingerprint() != self._fingerprint:
            raise UnavailableError(
                "it changed A or b, so its next call would solve another system; work on a copy"
            )
        return work._replace(iterations=len(steps) or None), self._checked_answer()

    def overwrite(self, problem: Problem) -> None:
        self._b = self._arrays.vector(problem.b)
        if not self._prepared:
            self._a = self._arrays.matrix(problem)
        self._fingerprint = self._current_fingerprint()

    def _current_fingerprint(self) -> bytes:
        digest = hashlib.sha256(repr(tuple(self._a.shape)).encode())
        for part in (*self._arrays.parts(self._a), self._b):
            digest.update(self._arrays.to_host(part).tobytes())
        return digest.digest()

    def _checked_answer(self) -> Doubles:
        x = self._arrays.to_host(self._x) if self._x is not None else None
        if x is None or x.dtype.kind not in "fiu":
            kind = "None" if x is None else f"{type(self._x).__name__} of {x.dtype}"
            raise UnavailableError(f"it must return x as real numbers, but it returned {kind}")
        if x.shape not in ((self._n,), (self._n, 1), (1, self._n)):
            raise UnavailableError(f"it returned an x of shape {x.shape} for {self._n} unknowns")
        return x.astype("<f8").ravel()


def _work_of(info: object) -> Work:
    """SciPy's info is 0 for success, the iterations made at the limit, or negative."""
    if isinstance(info, bool) or not hasattr(info, "__index__"):
        return Work(None, None, None)
    code = info.__index__()
    if code == 0:
        return Work("converged", None, None)
    return Work("max_iterations" if code > 0 else "stagnated", None, None, f"info = {code}")


def serve(*solvers: Solver | Callable[..., Any]) -> None:
    """Makes this program a worker that offers the solvers. A bare function keeps its name."""
    serve_offers(lambda: [s if isinstance(s, Solver) else Solver(s, s.__name__) for s in solvers])
