"""The scopes for a library's own solver, which manages its own workspace in all of them."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any

from .model import Options, Point, Problem, Runner, Work
from .scopes import Arrays, System

if TYPE_CHECKING:
    from .model import Doubles


class Peer(Arrays):
    def poison(self, x: Any) -> None:
        x[:] = float("nan")


def status_of(info: int) -> str:
    """For SciPy's convention: 0 for success, or else the iterations made."""
    return "converged" if info == 0 else "max_iterations"


class PeerRunner(Runner):
    def __init__(self, peer: Peer, problem: Problem, scope: str, options: Options) -> None:
        self._peer = peer
        self._options = options
        self._system = peer.resident(problem)
        self._x: Any = None
        self._snapshot = peer.snapshot(self._system.a) if scope == "prepared" else None
        self._d = self._jacobi() if scope == "prepared" else None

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
