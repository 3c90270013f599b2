"""Usage: planted_faults.py PROGRAM [FOLDER]. Runs a small PyTorch program that has one fault.

With a folder, torch.profiler records the program into it. A comment marks each fault's line.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable

import torch
import torch.distributed as distributed

STEPS = 40
WARM_UP_STEPS = 5
Step = Callable[[], object]


def training(width: int, rows: int) -> tuple[torch.Tensor, Callable[[torch.Tensor], torch.Tensor]]:
    """A batch on the GPU, and a function that trains on a batch and returns the loss."""
    layers = [layer for _ in range(3) for layer in (torch.nn.Linear(width, width), torch.nn.ReLU())]
    model = torch.nn.Sequential(*layers).cuda()
    weights = list(model.parameters())

    def train(batch: torch.Tensor) -> torch.Tensor:
        loss = model(batch).square().mean()
        for weight, gradient in zip(weights, torch.autograd.grad(loss, weights), strict=True):
            weight.data.sub_(gradient, alpha=1e-3)
        return loss.detach()

    return torch.randn(rows, width, device="cuda"), train


class SlowSamples:
    def __getitem__(self, index: int) -> torch.Tensor:
        return torch.tensor([random.gauss(0, 1) for _ in range(1024)])  # Fault: loader


def loader() -> Step:
    _, train = training(1024, 32)
    batches = iter(
        torch.utils.data.DataLoader(SlowSamples(), 32, sampler=range(10**6), pin_memory=True)
    )
    return lambda: train(next(batches).to("cuda", non_blocking=True))


def launches() -> Step:
    parts = [torch.ones(256, device="cuda") for _ in range(300)]

    def step() -> None:
        for part in parts:
            part.mul_(0.99)  # Fault: launches

    return step


def item() -> Step:
    vector, matrix = torch.randn(8192, device="cuda"), torch.randn(8192, 8192, device="cuda")

    def step() -> None:
        for _ in range(20):
            product = matrix @ vector
            length = product.norm().item()  # Fault: item
            torch.div(product, length, out=vector)

    return step


def pageable() -> Step:
    batch, train = training(1024, 8192)
    on_host = batch.cpu()

    def step() -> None:
        batch = on_host.cuda()  # Fault: pageable
        train(batch)

    return step


def allocation() -> Step:
    def step() -> None:
        for _ in range(4):
            torch.ones(1 << 26, device="cuda").mul_(2)  # Fault: allocation
            torch.cuda.empty_cache()  # Fault: allocation

    return step


def rank() -> Step:
    distributed.init_process_group(
        "nccl", os.environ["MEETING_FILE"], world_size=2, rank=int(os.environ["RANK"])
    )
    batch, train = training(2048, 4096)
    repeats = 6 if distributed.get_rank() == 1 else 1

    def step() -> None:
        losses = [train(batch) for _ in range(repeats)]
        distributed.all_reduce(losses[-1])  # Fault: rank

    return step


def tuned() -> Step:
    batch, train = training(4096, 4096)
    return lambda: train(batch)


def start_ranks() -> None:
    """NCCL lets two ranks share a GPU only if it takes them for two hosts."""
    with tempfile.TemporaryDirectory() as folder:
        shared = os.environ | {"MEETING_FILE": f"file://{folder}/ranks", "NCCL_SOCKET_IFNAME": "lo"}
        ranks = [
            subprocess.Popen(
                [sys.executable, *sys.argv], env=shared | {"RANK": number, "NCCL_HOSTID": number}
            )
            for number in "01"
        ]
        sys.exit(max(abs(process.wait()) for process in ranks))


def main(program: str, folder: str | None = None) -> None:
    if program == "rank" and "RANK" not in os.environ:
        start_ranks()
    number = int(os.environ.get("RANK", "0"))
    torch.cuda.set_device(number % torch.cuda.device_count())
    programs = (loader, launches, item, pageable, allocation, rank, tuned)
    step = {make.__name__: make for make in programs}[program]()
    if folder is None:
        for _ in range(WARM_UP_STEPS + STEPS):
            step()
        torch.cuda.synchronize()
    else:
        with torch.profiler.profile(
            schedule=torch.profiler.schedule(wait=0, warmup=WARM_UP_STEPS, active=STEPS, repeat=1),
            on_trace_ready=lambda done: done.export_chrome_trace(f"{folder}/{number}.json.gz"),
        ) as profiler:
            for _ in range(WARM_UP_STEPS + STEPS):
                step()
                profiler.step()
    if distributed.is_initialized():
        distributed.destroy_process_group()


main(*sys.argv[1:])
