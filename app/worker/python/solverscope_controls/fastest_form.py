"""Chooses among equivalent forms of a control by trying each, outside timing."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

Form = TypeVar("Form")

_MOST_TRIALS = 9
_TRIAL_SECONDS = 0.05


def fastest(forms: Iterable[Form], run: Callable[[Form], object]) -> Form:
    """The form with the shortest call of `run`, which has to wait for its own work."""

    def shortest_seconds(form: Form) -> float:
        run(form)
        shortest, deadline = math.inf, time.perf_counter() + _TRIAL_SECONDS
        for _ in range(_MOST_TRIALS):
            start = time.perf_counter()
            run(form)
            end = time.perf_counter()
            shortest = min(shortest, end - start)
            if end > deadline:
                break
        return shortest

    return min(forms, key=shortest_seconds)
