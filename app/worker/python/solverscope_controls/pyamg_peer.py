from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyamg
import scipy.sparse
from solverscope_worker.model import (
    Framework,
    Message,
    Options,
    Point,
    Problem,
    Runner,
    UnavailableError,
    Work,
)

if TYPE_CHECKING:
    from solverscope_worker.model import Doubles

# Each method's function, and its measure of strength.
_METHODS = {
    "smoothed-aggregation": ("smoothed_aggregation_solver", "symmetric"),
    "ruge-stuben": ("ruge_stuben_solver", "classical"),
    "root-node": ("rootnode_solver", "symmetric"),
}


class PyamgRunner(Runner):
    def __init__(self, problem: Problem, scope: str, options: Options) -> None:
        self._options = options
        self._prepared = scope == "prepared"
        self._method, strength = _METHODS[options.preconditioner]
        theta = float(options.settings["threshold"])
        self._arguments = {"strength": (strength, {"theta": theta})} if theta >= 0 else {}
        self._block = int(options.settings["block-size"])
        if problem.n % self._block != 0:
            raise UnavailableError(
                f"block-size {self._block} does not divide the {problem.n} unknowns"
            )
        self._a = self._import(problem)
        self._b, self._x0 = problem.b, problem.x0
        self._hierarchy: Any = None
        self._x: Any = None

    def _import(self, problem: Problem) -> Any:
        shape = (problem.n, problem.n)
        if problem.columns is None:
            a = scipy.sparse.csr_matrix(problem.values.reshape(shape))
        else:
            arrays = (problem.values, problem.columns, problem.row_starts)
            a = scipy.sparse.csr_matrix(arrays, shape=shape, copy=True)
        return a.tobsr((self._block, self._block)) if self._block > 1 else a

    def set_up(self) -> None:
        np.random.seed(0)  # noqa: NPY002  # PyAMG estimates spectral radii from random vectors.
        # PyAMG keeps such estimates on the matrix object, so each set-up gets a new one.
        a = type(self._a)((self._a.data, self._a.indices, self._a.indptr), shape=self._a.shape)
        self._hierarchy = getattr(pyamg, self._method)(a, **self._arguments)

    def tear_down(self) -> None:
        self._hierarchy = None

    def describe(self) -> Message:
        a = f"A.tobsr(({self._block}, {self._block}))" if self._block > 1 else "A"
        arguments = "".join(f", {name}={value!r}" for name, value in self._arguments.items())
        limits = f"tol={self._options.rtol}, maxiter={self._options.maxiter}"
        return {
            "stopping_norm": "residual",
            "recipe": f"import pyamg\nsolver = pyamg.{self._method}({a}{arguments})\n"
            f'x = solver.solve(b, {limits}, accel="cg")',
        }

    def set_tolerances(self, rtol: float, atol: float) -> None:
        self._options = replace(self._options, rtol=rtol, atol=atol)

    def call(self, history: list[Point] | None = None) -> Work:
        if not self._prepared:
            self.set_up()
        options = self._options
        # PyAMG has a relative tolerance only.
        tol = max(
            options.rtol, options.atol / (np.linalg.norm(self._b) or 1) if options.atol else 0
        )
        norms: list[float] = []
        self._x, info = self._hierarchy.solve(
            self._b, self._x0, tol, options.maxiter, accel="cg", residuals=norms, return_info=True
        )
        if not self._prepared:
            self.tear_down()
        if history is not None:
            history += [Point(i, "recursive", float(norm)) for i, norm in enumerate(norms)]
        if info < 0:
            reason = "PyAMG found the matrix or the preconditioner indefinite"
            return Work("non_positive_curvature", len(norms) - 1, None, reason)
        return Work("converged" if info == 0 else "max_iterations", len(norms) - 1, None)

    def solve(self, history: list[Point] | None) -> tuple[Work, Doubles]:
        return self.call(history), self._x

    def overwrite(self, problem: Problem) -> None:
        if not self._prepared:
            self._a = self._import(problem)


class PyamgFramework(Framework):
    def __init__(self, _threads: int, _device: int) -> None:
        pass

    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        return PyamgRunner(problem, scope, options)

    def identity(self) -> dict[str, str]:
        return {"pyamg": pyamg.__version__, "scipy": scipy.__version__}
