"""Usage: torch_loop.py CONTROLS_FOLDER plain|profiled

The `torch-cuda` control's own loop. For each line on stdin it prints the microseconds that an
iteration took, so that several of these processes can take turns on one GPU.
"""

from __future__ import annotations

import os
import sys
import time
from importlib import import_module

import numpy as np
from torch.profiler import ProfilerActivity, profile

N, ITERATIONS, SOLVES = 1024, 100, 3

sys.path.insert(0, sys.argv[1])
model = import_module("solverscope_worker.model")
framework = import_module("solverscope_controls.torch_frameworks").TorchCuda(1, 0)
# Too ill-conditioned to converge early, so every solve makes the same calls.
matrix = np.diag(np.geomspace(1, 1e6, N))
runner = framework.prepare(
    model.Problem(N, matrix.ravel(), np.ones(N), None, None, None),
    "prepared",
    model.Options(False, False, rtol=1e-8, atol=0, maxiter=ITERATIONS, refresh=50),
)
runner.set_up()


def iteration_us() -> float:
    runner.call()
    framework.fence()
    start = time.perf_counter_ns()
    iterations = sum(int(runner.call().iterations) for _ in range(SOLVES))
    framework.fence()
    return (time.perf_counter_ns() - start) / 1e3 / iterations


def sample(check: bool) -> float:
    if sys.argv[2] != "profiled":
        return iteration_us()
    # Starting, stopping and processing the profile stay outside the time.
    with profile(activities=[ProfilerActivity.CUDA]) as profiler:
        result = iteration_us()
    if check and len(profiler.events()) < SOLVES * ITERATIONS:
        raise SystemExit("torch.profiler recorded too little to be a fair peer")
    return result


with framework.running():
    sample(check=True)
    # Every process's loop gets the same CPU. Threads that exist already, as CUPTI's, stay free.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("ready", flush=True)
    for _ in sys.stdin:
        print(sample(check=False), flush=True)
