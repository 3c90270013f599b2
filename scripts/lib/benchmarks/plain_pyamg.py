"""Usage: plain_pyamg.py MATRIX RHS. Calls PyAMG as a user's own program would, three times."""

import json
import sys
import time

import numpy as np
import pyamg
import scipy.io

a, b = scipy.io.mmread(sys.argv[1]).tocsr(), np.load(sys.argv[2])
setups, solves = [], []
norms: list[float] = []
for _ in range(3):
    fresh = a.copy()
    # The cost of the set-up depends on its random vectors, so they are those of our worker.
    np.random.seed(0)  # noqa: NPY002
    start = time.perf_counter()
    solver = pyamg.smoothed_aggregation_solver(fresh)
    built = time.perf_counter()
    solver.solve(b, tol=1e-8, maxiter=10_000, accel="cg", residuals=norms)
    solves.append(1e3 * (time.perf_counter() - built))
    setups.append(1e3 * (built - start))
    del solver
print(json.dumps({"setup_ms": setups, "solve_ms": solves, "iterations": len(norms) - 1}))
