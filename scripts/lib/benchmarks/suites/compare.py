"""Comparing 100 rows of 6 blocks a side and 30 rounds, against vectorised NumPy on one thread."""

from __future__ import annotations

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import numpy_bootstrap
from benchmarks.campaigns import SuiteSetup, print_table

ROWS, BLOCKS, ROUNDS, RUNS = 100, 6, 30, 5


def write_side(folder: Path, side: str, random: np.random.Generator) -> list[Path]:
    files = [folder / f"{side}-{block}.json" for block in range(BLOCKS)]
    for file in files:
        times = np.exp(random.normal(0, 0.05, (ROWS, 1)) + random.normal(0, 0.03, (ROWS, ROUNDS)))
        rows = [{"name": f"row {i}", "real_time": t} for i in range(ROWS) for t in times[i]]
        file.write_text(json.dumps({"benchmarks": rows}))
    return files


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(setup: SuiteSetup) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    random = np.random.default_rng(1)
    a, b = (write_side(setup.folder, side, random) for side in ("baseline", "current"))
    sides = ["--baseline", *map(str, a), "--current", *map(str, b)]

    def whole_command() -> None:
        command = [str(setup.bin / "solverscope"), "compare", "--json", "--no-simultaneous", *sides]
        rows = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["rows"]
        if sum(row["low"] is not None for row in rows) != ROWS:
            raise SystemExit("not every row got an interval")

    # NumPy's time leaves out its start and the reading of the files; ours includes both.
    samples = numpy_bootstrap.read_side(a), numpy_bootstrap.read_side(b)
    runs = [
        (seconds_of(whole_command), seconds_of(lambda: numpy_bootstrap.compare(*samples)))
        for _ in range(RUNS)
    ]
    ours, theirs = (median(times) for times in zip(*runs, strict=True))
    met = "yes" if theirs >= 5 * ours else "NO"
    print_table(
        "`compare` (s)|NumPy (s)|Times faster|Target|Met",
        [[ours, theirs, theirs / ours, "≥ 5", met]],
    )
