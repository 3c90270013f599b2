"""The three scopes for the eager controls, each with its own allocator."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from solverscope_worker.model import Marker, Message, Options, Point, Problem, Runner, Work

from . import policy

if TYPE_CHECKING:
    from solverscope_worker.model import Doubles

_RECIPE = (
    "# This is SolverScope's own CG loop in Python, and no library has it.\n"
    "# Copy it from lib/solverscope/python/solverscope_controls."
)


@dataclass
class System:
    a: Any
    b: Any
    x0: Any | None


class Arrays(ABC):
    """What the scopes of any candidate need from its framework."""

    @abstractmethod
    def resident(self, problem: Problem) -> System: ...

    @abstractmethod
    def overwrite(self, system: System, problem: Problem) -> None: ...

    @abstractmethod
    def snapshot(self, a: Any) -> Any: ...

    @abstractmethod
    def inverse_diagonal(self, a: Any) -> Any: ...

    @abstractmethod
    def to_host(self, x: Any) -> Doubles: ...


class EagerArrays(Arrays):
    """What our own CG loop needs in addition."""

    @abstractmethod
    def empty(self, n: int) -> Any: ...

    @abstractmethod
    def workspace(self, n: int, jacobi: bool) -> Any: ...

    @abstractmethod
    def iteration(self, system: System, d: Any, workspace: Any, x: Any) -> policy.Iteration: ...


class ScopedRunner(Runner):
    def __init__(self, arrays: EagerArrays, problem: Problem, scope: str, options: Options) -> None:
        self._arrays = arrays
        self._system = system = arrays.resident(problem)
        self._options = options
        self._n = len(system.b)
        self._x = arrays.empty(self._n)
        self._workspace = arrays.workspace(self._n, options.jacobi) if scope == "session" else None
        self._prepared: policy.Iteration | None = None

    def set_up(self) -> None:
        system = self._system
        self._prepared = self._bind(System(self._arrays.snapshot(system.a), system.b, system.x0))

    def tear_down(self) -> None:
        self._prepared = None

    def describe(self) -> Message:
        return {"recipe": _RECIPE}

    def _bind(self, system: System) -> policy.Iteration:
        arrays, jacobi = self._arrays, self._options.jacobi
        d = arrays.inverse_diagonal(system.a) if jacobi else None
        workspace = self._workspace or arrays.workspace(self._n, jacobi)
        return arrays.iteration(system, d, workspace, self._x)

    def call(self, history: list[Point] | None = None) -> Work:
        if self._prepared is not None:
            return policy.solve(self._prepared, self._options, history)
        self._x = self._arrays.empty(self._n)
        return policy.solve(self._bind(self._system), self._options, history)

    def marked_call(self, mark: Marker) -> Work:
        iteration = self._prepared
        if iteration is None:
            with mark("cg:setup"):
                self._x = self._arrays.empty(self._n)
                iteration = self._bind(self._system)
        with mark("cg:iterate"):
            return policy.solve(iteration, self._options)

    def probe(self, part: str) -> None:
        if part == "workspace":
            self._arrays.workspace(self._n, self._options.jacobi)
        elif part == "prepare":
            snapshot = self._arrays.snapshot(self._system.a)
            if self._options.jacobi:
                self._arrays.inverse_diagonal(snapshot)
        else:
            super().probe(part)

    def solve(self, history: list[Point] | None) -> tuple[Work, Doubles]:
        self._x[:] = float("nan")
        return self.call(history), self._arrays.to_host(self._x)

    def overwrite(self, problem: Problem) -> None:
        self._arrays.overwrite(self._system, problem)
