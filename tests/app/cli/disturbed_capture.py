"""Captures a graph while garbage and another thread make CUDA calls, and prints what it gives."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch

sys.path.insert(0, str(Path(__file__).parents[3] / "app/worker/python"))
from solverscope_controls.torch_graph import Replay


class Garbage:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        torch.cuda.synchronize()


count = torch.zeros((1, 1), device="cuda")
event = torch.cuda.Event()
event.record()


def operations():
    if torch.cuda.is_current_stream_capturing():
        with ThreadPoolExecutor() as other:
            other.submit(event.query).result()
        Garbage()
        _enough_for_a_collection = [[] for _ in range(100_000)]
    count.add_(1)


print(Replay(operations, count, torch.cuda.Stream())())
