"""Reading a 100 MB Matrix Market file, against scipy.io.mmread on one thread."""

from __future__ import annotations

import os
import time
from statistics import median

import numpy as np
import scipy.io
import scipy.sparse
from threadpoolctl import threadpool_limits

from benchmarks.campaigns import SuiteSetup, output_of, print_table

RUNS = 21


def banded_matrix(n: int) -> scipy.sparse.coo_array:
    """Symmetric, with about 19 full-precision entries a row, near the diagonal like a mesh's."""
    random = np.random.default_rng(1)
    rows = np.repeat(np.arange(n), 9)
    columns = np.maximum(rows - random.integers(1, 2000, len(rows)), 0)
    lower = scipy.sparse.csr_array((random.standard_normal(len(rows)), (rows, columns)), (n, n))
    return (lower + lower.T + 50 * scipy.sparse.eye_array(n)).tocsc().tocoo()


def measure(setup: SuiteSetup) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    lines = []
    for symmetry, n in (("general", 163_000), ("symmetric", 310_000)):
        file = setup.folder / f"{symmetry}.mtx"
        if not file.exists():
            scipy.io.mmwrite(file, banded_matrix(n), symmetry=symmetry)
        ours, theirs = [], []
        for _ in range(RUNS):
            ours.append(output_of(setup.bin / "tests/programs/read_matrix", file))
            with threadpool_limits(1):
                start = time.perf_counter()
                scipy.io.mmread(file)
                theirs.append(time.perf_counter() - start)
        seconds = median(run["seconds"] for run in ours)
        memory = max(run["peak_bytes"] / run["csr_bytes"] for run in ours)
        size = file.stat().st_size / 1e6
        lines.append([symmetry, size, seconds, median(theirs), seconds / median(theirs), memory])
    print_table("File|MB|Ours (s)|SciPy (s)|Ratio|Peak memory/CSR", lines)
