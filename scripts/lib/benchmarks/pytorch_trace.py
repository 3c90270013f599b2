"""Writes a made-up training run in the layout of PyTorch's profiler, as input for readers."""

from __future__ import annotations

import random
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

PID = 41873
OPERATORS = ["add", "mul", "mm", "addmm", "copy_", "softmax", "gelu", "layer_norm", "sum", "cat"]
HELPERS = ["empty", "view", "as_strided", "transpose", "reshape", "to"]
OPERATORS_PER_STEP = 700


@dataclass(frozen=True)
class Written:
    kernels: int
    copies: int


def microseconds(ns: int) -> str:
    return f"{ns // 1000}.{ns % 1000:03}"


def span(category: str, name: str, on_device: bool, start: int, duration: int, args: str) -> str:
    place = '"pid": 0, "tid": 7' if on_device else f'"pid": {PID}, "tid": {PID}'
    return (
        f'  {{\n    "ph": "X", "cat": "{category}", "name": "{name}", {place},\n'
        f'    "ts": {microseconds(start)}, "dur": {microseconds(duration)},\n'
        f'    "args": {{\n      {args}\n    }}\n  }},\n'
    )


def flow(correlation: int, on_device: bool, start: int) -> str:
    phase, pid, tid, end = ("f", 0, 7, ', "bp": "e"') if on_device else ("s", PID, PID, "")
    return (
        f'  {{\n    "ph": "{phase}", "id": {correlation}, "pid": {pid}, "tid": {tid}, '
        f'"ts": {microseconds(start)},\n    "cat": "ac2g", "name": "ac2g"{end}\n  }},\n'
    )


class Run:
    """Every step runs the same operators, and no two take the same time."""

    def __init__(self, operators: IO[str], cuda: IO[str]) -> None:
        self.operators, self.cuda = operators, cuda
        self.random = random.Random(1)
        self.model = [self.random.randrange(300) for _ in range(OPERATORS_PER_STEP)]
        self.host = self.device = 1_428_625_746_340_715
        self.correlation = self.kernels = self.copies = self.size = 0

    def about(self, ns: int) -> int:
        return int(ns * self.random.lognormvariate(0, 0.3))

    def operator(self, name: str, start: int, width: int) -> None:
        args = (
            f'"External id": {self.correlation},"Record function id": 0, "Concrete Inputs": '
            f'["", "1"], "Input type": ["float", "Scalar"], "Input Dims": [[64, {width}], []], '
            f'"Ev Idx": {self.correlation}'
        )
        text = span("cpu_op", f"aten::{name}", False, start, self.host - start, args)
        self.size += self.operators.write(text)

    def call(self, name: str, work: tuple[str, str, int, str] | None = None) -> None:
        self.correlation += self.random.randrange(1, 12)
        ids = f'"External id": {self.correlation}, "correlation": {self.correlation}'
        start, self.host = self.host, self.host + self.about(5000)
        text = ""
        if work:
            category, work_name, duration, args = work
            begin = max(self.device + self.about(1000), self.host)
            self.device = begin + duration
            args = f'{ids}, "device": 0, "context": 1, "stream": 7,\n      {args}'
            text = span(category, work_name, True, begin, duration, args)
            text += flow(self.correlation, True, begin)
        text += span("cuda_runtime", name, False, start, self.host - start, f'{ids}, "cbid": 211')
        self.size += self.cuda.write(text + flow(self.correlation, False, start))
        self.host += self.about(2000)

    def layer(self, kind: int) -> None:
        outer = self.host = self.host + self.about(4000)
        for helper in HELPERS[kind % 4 : kind % 4 + 2]:
            start = self.host + self.about(700)
            self.host = start + self.about(1500)
            self.operator(helper, start, 8 * kind)
        name = OPERATORS[kind % len(OPERATORS)]
        if kind % 30 == 0:
            args = f'"bytes": {1024 * (kind + 1)}, "memory bandwidth (GB/s)": 7.744'
            copy = "Memcpy HtoD (Pinned -> Device)"
            self.call("cudaMemcpyAsync", ("gpu_memcpy", copy, self.about(3000), args))
            self.copies += 1
        functor = f"at::native::Functor_{name}<float, {kind}>, at::detail::Array<char*, 3> "
        kernel = f"void at::native::vectorized_elementwise_kernel<4, {functor}>(int, {functor})"
        if kind % 20 == 0:
            kernel = "ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevKernelArgsStorage<4096ul>)"
        args = (
            '"queued": 0, "registers per thread": 32, "shared memory": 0, "blocks per SM": 4.8,\n'
            f'      "warps per SM": 19.4, "grid": [{kind + 1}, 1, 1], "block": [128, 1, 1], '
            '"est. achieved occupancy %": 30'
        )
        self.call("cudaLaunchKernel", ("kernel", kernel, self.about(2000 + 80 * kind), args))
        self.kernels += 1
        self.operator(name, outer, 8 * kind)

    def step(self) -> None:
        start = self.host
        for kind in self.model:
            self.layer(kind)
        self.host = max(self.host, self.device)
        self.call("cudaStreamSynchronize")
        text = span("user_annotation", "step", False, start, self.host - start, '"Ev Idx": 0')
        self.size += self.operators.write(text)


def write_pytorch_trace(file: Path, size: int) -> Written:
    """At least `size` bytes. As in a real trace, all operators come before all CUDA events."""
    with file.open("w") as out, tempfile.TemporaryFile("w+", dir=file.parent) as cuda:
        out.write('{\n  "schemaVersion": 1,\n  "traceEvents": [\n')
        run = Run(out, cuda)
        while run.size < size:
            run.step()
        cuda.seek(0)
        shutil.copyfileobj(cuda, out)
        out.write(
            f'  {{"name": "process_name", "ph": "M", "pid": {PID}, "tid": 0, '
            '"args": {"name": "python"}}\n  ],\n  "displayTimeUnit": "ms"\n}\n'
        )
    return Written(run.kernels, run.copies)
