"""The CG policy of the eager controls: when to take a true residual, restart and stop.

The iterations between two true residuals are each framework's own loop, so that a control pays
for no layer of ours. The controls leave out the compensated confirmation near the rounding level,
which would cost them extra calls in every solve; the gate covers that case.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from solverscope_worker.model import Options, Point, Work

_STAGNATION_STRIKES = 5
# Within this range of norms nothing needs scaling, so ordinary solves never pay for it.
_SMALL, _LARGE = 2.0**-100, 2.0**100


class Stretch(NamedTuple):
    steps: int
    claimed: bool = False
    failure: str | None = None


def curvature_failure(pq: float) -> str:
    return "non_positive_curvature" if pq <= 0 else "non_finite"


class Iteration(ABC):
    """The vectors of one solve in some framework. r and p may be scaled by a power of two."""

    # While this is a list, `iterate` appends each step's r·r to it.
    recursive_squares: list[float] | None = None

    @abstractmethod
    def start(self) -> tuple[float, float]:
        """x = x0; r = b - A·x. Gives b·b and r·r."""

    @abstractmethod
    def true_residual(self) -> float:
        """r = b - A·x. Gives r·r."""

    @abstractmethod
    def scaled_squares(self, vector: str, scale: float) -> float:
        """The sum of the squares of scale·b or scale·r, which stay as they are."""

    @abstractmethod
    def scale_residual(self, scale: float) -> None:
        """r = scale·r."""

    @abstractmethod
    def iterate(self, rr: float, budget: int, target: float, unscale: float) -> Stretch:
        """p = z; then at most `budget` iterations, until the recurrence's r·r ≤ target."""

    @abstractmethod
    def explicit_step(self, first: bool, unscale: float) -> Stretch:
        """p = r - (r·q / p·q)·p; q = A·p; x = x + (r·p / p·q)·p."""

    def norm(self, vector: str, squares: float) -> float:
        if 2.0**-900 < squares < math.inf or math.isnan(squares):
            return math.sqrt(squares)
        scale = 2.0**-600 if squares == math.inf else 2.0**600
        return math.sqrt(self.scaled_squares(vector, scale)) / scale


def solve(vectors: Iteration, options: Options, history: list[Point] | None = None) -> Work:
    squares: list[float] | None = None if history is None else []
    vectors.recursive_squares = squares
    bb, rr = vectors.start()
    threshold = max(options.rtol * vectors.norm("b", bb), options.atol)
    iterations, matvecs, strikes, best, claimed = 0, 1, 0, math.inf, False
    while True:
        norm = vectors.norm("r", rr)
        if history is not None:
            history.append(Point(iterations, "true", norm))
        if claimed:
            strikes = 0 if norm < best else strikes + 1
        best = min(best, norm)
        if not (math.isfinite(norm) and math.isfinite(threshold)):
            return Work("non_finite", iterations, matvecs)
        if norm <= threshold:
            return Work("converged", iterations, matvecs)
        if strikes >= _STAGNATION_STRIKES:
            return Work("stagnated", iterations, matvecs)
        if iterations >= options.maxiter:
            return Work("max_iterations", iterations, matvecs)

        unscale = 1.0
        if not _SMALL < norm < _LARGE:
            unscale = math.ldexp(0.5, max(math.frexp(norm)[1], -1000))
            vectors.scale_residual(1 / unscale)
            rr = (norm / unscale) ** 2
        if options.explicit:
            stretch = vectors.explicit_step(iterations == 0, unscale)
        else:
            budget = options.maxiter - iterations
            if options.refresh:
                budget = min(budget, options.refresh - iterations % options.refresh)
            target = (max(threshold, norm * _SMALL) / unscale) ** 2
            stretch = vectors.iterate(rr, budget, target, unscale)
        if history is not None and squares is not None and not options.explicit:
            if iterations > 0:
                history[-1] = history[-1]._replace(kind="restart")
            for step, value in enumerate(squares, iterations + 1):
                history.append(Point(step, "recursive", math.sqrt(value) * unscale))
            squares.clear()
        # The last product is the one that failed, or else the true residual's.
        iterations += stretch.steps
        matvecs += stretch.steps + 1
        if stretch.failure:
            return Work(stretch.failure, iterations, matvecs)
        claimed = stretch.claimed
        rr = vectors.true_residual()
