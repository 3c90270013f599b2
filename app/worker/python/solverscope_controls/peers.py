"""The scopes for a library's own solver, which manages its own workspace in all of them."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any

from solverscope_worker.model import Message, Options, Point, Problem, Runner, Work

from .scopes import Arrays, System

if TYPE_CHECKING:
    from solverscope_worker.model import Doubles


class Peer(Arrays):
    def poison(self, x: Any) -> None:
        x[:] = float("nan")


def status_of(info: int) -> str:
    """For SciPy's convention: 0 for success, or else the iterations made."""
    return "converged" if info == 0 else "max_iterations"


class PeerRunner(Runner):
    # The parts of the recipe.
    IMPORTS = ""
    RTOL = "rtol"
    JACOBI = "diags(1 / A.diagonal())"

    def __init__(self, peer: Peer, problem: Problem, options: Options) -> None:
        self._peer = peer
        self._options = options
        self._system = peer.resident(problem)
        self._x: Any = None
        self._snapshot: Any = None
        self._d: Any = None

    def set_up(self) -> None:
        self._snapshot = self._peer.snapshot(self._system.a)
        self._d = self._jacobi()

    def tear_down(self) -> None:
        self._snapshot = self._d = None

    def describe(self) -> Message:
        options = self._options
        jacobi = f", M={self.JACOBI}" if options.jacobi else ""
        limits = f"{self.RTOL}={options.rtol}, atol={options.atol}, maxiter={options.maxiter}"
        return {"recipe": f"{self.IMPORTS}\nx, info = cg(A, b, {limits}{jacobi})"}

    def _jacobi(self) -> Any | None:
        return self._peer.inverse_diagonal(self._system.a) if self._options.jacobi else None

    @abstractmethod
    def cg(self, system: System, d: Any | None) -> tuple[Any, str | None]:
        """A finished x, and the status if the library reports one. `d` is Jacobi."""

    def call(self) -> Work:
        system = self._system
        if self._snapshot is None:
            self._x, status = self.cg(system, self._jacobi())
        else:
            snapshot = System(self._snapshot, system.b, system.x0)
            self._x, status = self.cg(snapshot, self._d)
        return Work(status, None, None)

    def solve(self, history: list[Point] | None) -> tuple[Work, Doubles]:
        if self._x is not None:
            self._peer.poison(self._x)
        return self.call(), self._peer.to_host(self._x)

    def overwrite(self, problem: Problem) -> None:
        self._peer.overwrite(self._system, problem)
