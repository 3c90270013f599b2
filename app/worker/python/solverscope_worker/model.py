from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Doubles = NDArray[np.float64]
    Indexes = NDArray[np.int32]

Message = dict[str, Any]
# Puts a block inside an NVTX range of the given name.
Marker = Callable[[str], AbstractContextManager[None]]


class UnavailableError(Exception):
    """A candidate cannot run on this machine; the message says why."""


@dataclass(frozen=True)
class Problem:
    """A·x = b on the host. A dense matrix has no row starts and no columns."""

    n: int
    values: Doubles
    b: Doubles
    x0: Doubles | None
    row_starts: Indexes | None
    columns: Indexes | None


@dataclass(frozen=True)
class Options:
    jacobi: bool
    explicit: bool
    rtol: float
    atol: float
    maxiter: int
    refresh: int
    preconditioner: str = "none"
    settings: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def from_request(request: Message) -> Options:
        message = request["options"]
        return Options(
            jacobi=message["preconditioner"] == "jacobi",
            explicit=message["algorithm"] == "explicit",
            rtol=message["rtol"],
            atol=message["atol"],
            maxiter=message["maxiter"],
            refresh=message["residual_refresh"],
            preconditioner=message["preconditioner"],
            settings=request.get("settings", {}),
        )


class Work(NamedTuple):
    status: str | None
    iterations: int | None
    matvecs: int | None
    reason: str | None = None


class Point(NamedTuple):
    iteration: int
    kind: str
    norm: float


class Runner(ABC):
    """One candidate, prepared for the loaded problem in one scope."""

    @abstractmethod
    def set_up(self) -> None:
        """Builds what the prepared scope keeps. In that scope, it precedes the first call."""

    @abstractmethod
    def tear_down(self) -> None:
        """Drops what `set_up` built."""

    def describe(self) -> Message:
        """The reply to `prepare`: any of `stopping_norm` and `recipe`."""
        return {}

    def set_tolerances(self, rtol: float, atol: float) -> None:
        """Needed if `describe` gives a stopping norm."""
        raise UnavailableError("this solver's tolerances are fixed when it is prepared")

    @abstractmethod
    def call(self) -> Work:
        """One solve, with everything that its scope makes a call pay for."""

    def marked_call(self, mark: Marker) -> Work:
        """`call` with NVTX ranges. It is separate, so that a timed call pays nothing for them."""
        return self.call()

    def probe(self, part: str) -> None:
        """Builds and drops the `workspace`, or what `prepare` keeps: the snapshot and Jacobi."""
        raise UnavailableError(f"this solver has no {part} step of its own; use --probe solve")

    @abstractmethod
    def solve(self, history: list[Point] | None) -> tuple[Work, Doubles]:
        """One call after the last output was filled with NaN, with its x on the host."""

    @abstractmethod
    def overwrite(self, problem: Problem) -> None:
        """Writes the problem's changed values and b over the resident ones, in place."""


class Framework(ABC):
    """An imported framework on one device. Its constructor raises UnavailableError."""

    @abstractmethod
    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        """Makes the problem resident."""

    @abstractmethod
    def identity(self) -> dict[str, str]:
        """Versions and hardware, for the evidence."""

    def running(self) -> AbstractContextManager[None]:
        """Entered around every request that solves."""
        return nullcontext()

    def fence(self) -> None:
        return

    def push_range(self, name: str) -> None:
        """Opens an NVTX range, where there is a GPU to trace."""
        return

    def pop_range(self) -> None:
        return

    @contextmanager
    def marked(self, name: str) -> Iterator[None]:
        self.push_range(name)
        try:
            yield
        finally:
            self.pop_range()


class Offer(Protocol):
    """A candidate that a server can run."""

    @property
    def name(self) -> str: ...

    def describe(self) -> Message:
        """The candidate as `hello` gives it."""

    def open(self, threads: int, device: int) -> Framework:
        """Raises UnavailableError."""
