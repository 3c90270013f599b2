"""Usage: torch_program.py SCENARIO. A program to capture; it exits with 77 without a GPU."""

from __future__ import annotations

import json
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

try:
    import torch
    from torch.profiler import ProfilerActivity, profile, record_function
except ImportError:
    sys.exit(77)

CALLS = {
    "launch": r"cu(da)?Launch(Cooperative)?Kernel",
    "memcpy": r"cu(da)?Memcpy",
    "stream_sync": r"cu(da)?StreamSynchronize",
    "device_sync": r"cudaDeviceSynchronize|cuCtxSynchronize",
    "event_sync": r"cu(da)?EventSynchronize",
}
WORK = {"kernel": "kernels", "gpu_memcpy": "gpu_memcpy"}


def ones() -> Any:
    if not torch.cuda.is_available():
        sys.exit(77)
    return torch.ones(256, dtype=torch.float64, device="cuda")


def add(x: Any, times: int) -> None:
    """One kernel each time, and one wait."""
    with torch.cuda.nvtx.range("add"):
        for _ in range(times):
            x.add_(1)
        torch.cuda.synchronize()


def mixed_work(x: Any, side: Any) -> None:
    """cuBLAS and PyTorch's own kernels on two streams, with every kind of copy and wait."""
    a = torch.outer(x, x)
    for _ in range(20):
        y = torch.mv(a, x) + torch.ones(256, dtype=torch.float64).cuda()
        torch.dot(y.clone(), x).item()
    with torch.cuda.stream(side):
        torch.mm(a, a).relu_()
    side.record_event().synchronize()
    torch.cuda.synchronize()


def count_events(events: list[dict[str, Any]]) -> dict[str, int]:
    """What torch.profiler saw in its annotation, counted without any of SolverScope's code."""
    work = next(e for e in events if e.get("cat") == "user_annotation" and e["name"] == "work")
    calls = {
        (count, e["args"]["correlation"])
        for e in events
        if e.get("cat") in ("cuda_runtime", "cuda_driver")
        and work["ts"] <= e["ts"] <= work["ts"] + work["dur"]
        for count, pattern in CALLS.items()
        if re.match(pattern, e["name"])
    }
    counts = Counter(count for count, _ in calls)
    counts.update(WORK[e["cat"]] for e in events if e.get("cat") in WORK)
    return dict(counts)


def mixed(profiled: bool) -> None:
    x, side = ones(), torch.cuda.Stream()
    mixed_work(x, side)
    if not profiled:
        with torch.cuda.nvtx.range("work"):
            mixed_work(x, side)
        return
    with profile(activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA]) as profiler:
        # It drops what its two clocks place outside the session.
        time.sleep(0.1)
        with record_function("work"):
            time.sleep(0.01)
            mixed_work(x, side)
            time.sleep(0.01)
        time.sleep(0.1)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "trace.json"
        profiler.export_chrome_trace(str(file))
        print(json.dumps(count_events(json.loads(file.read_text())["traceEvents"])))


def forks() -> None:
    """One child uses the GPU by itself; another is forked from a process that already does."""
    worker = os.fork()
    x = ones()
    add(x, 30 if worker == 0 else 100)
    if worker == 0:
        return
    if os.fork() == 0:
        os._exit(0)
    add(x, 100)
    statuses = [os.wait()[1], os.wait()[1]]
    if any(statuses):
        sys.exit(f"a child failed: {statuses}")


def killed() -> None:
    add(ones(), 1000)
    time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGKILL)


def replays() -> None:
    x, graph = ones(), torch.cuda.CUDAGraph()
    x.add_(1)
    with torch.cuda.graph(graph):
        for _ in range(3):
            x.add_(1)
    for _ in range(5):
        with torch.cuda.nvtx.range("replay"):
            graph.replay()
    torch.cuda.synchronize()


def profiles_itself() -> None:
    x = ones()
    add(x, 100)
    with profile(activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA]) as profiler:
        time.sleep(0.1)
        add(x, 100)
        time.sleep(0.1)
    add(x, 100)
    names = [event.name for event in profiler.events()]
    kernels = sum("elementwise_kernel" in name for name in names)
    print(f"{kernels} kernels, {names.count('cudaLaunchKernel')} launches")


def backward() -> None:
    """Autograd's thread opens a range of its own within the step."""

    class Doubled(torch.autograd.Function):
        @staticmethod
        def forward(_context: Any, x: Any) -> Any:
            return x * 2

        @staticmethod
        def backward(_context: Any, gradient: Any) -> Any:
            add(gradient.clone(), 40)
            return gradient

    x = ones().requires_grad_()
    with torch.cuda.nvtx.range("step"):
        Doubled.apply(x).sum().backward()


def pool_then_interrupt() -> None:
    context = multiprocessing.get_context("fork")
    children = [context.Process(target=lambda: add(ones(), 50)) for _ in range(2)]
    for child in children:
        child.start()
    for child in children:
        child.join()
    add(ones(), 50)
    raise KeyboardInterrupt


def known_traffic() -> None:
    """Each of the ten kernels reads a gibibyte and writes another."""
    x = ones().repeat(1 << 19)
    y = torch.add(x, 1)
    torch.cuda.synchronize()
    with torch.cuda.nvtx.range("traffic"):
        for _ in range(10):
            torch.add(x, 1, out=y)
        torch.cuda.synchronize()


def host_work() -> None:
    """Python code that keeps releasing the interpreter's lock holds up each launch."""
    x = ones()
    for _ in range(20):
        x.add_(1)
        until = time.monotonic() + 0.03
        while time.monotonic() < until:
            torch.tensor([float(i * i) ** 0.5 for i in range(2000)])


SCENARIOS = {
    "host-work": host_work,
    "known-traffic": known_traffic,
    "mixed": lambda: mixed(profiled=False),
    "mixed-profiled": lambda: mixed(profiled=True),
    "forks": forks,
    "killed": killed,
    "add": lambda: add(ones(), 20),
    "replays": replays,
    "profiles-itself": profiles_itself,
    "backward": backward,
    "pool-then-interrupt": pool_then_interrupt,
}

signal.alarm(60)  # Turns a hang into a failure.
SCENARIOS[sys.argv[1]]()
