"""Usage: resnet_loop.py plain|profiled. Trains ResNet-50 on 32 images a step.

For each line of stdin, it runs some steps and prints the milliseconds that one took.
"""

import sys
import time
from contextlib import nullcontext

import torch
import torchvision

STEPS = 5

model = torchvision.models.resnet50().cuda()
optimiser = torch.optim.SGD(model.parameters(), lr=1e-3, momentum=0.9)
images = torch.randn(32, 3, 224, 224, device="cuda")
labels = torch.randint(1000, (32,), device="cuda")


def milliseconds_per_step() -> float:
    start = time.perf_counter()
    for _ in range(STEPS):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(model(images), labels).backward()
        optimiser.step()
    torch.cuda.synchronize()
    return 1000 * (time.perf_counter() - start) / STEPS


with torch.profiler.profile(with_stack=True) if sys.argv[1] == "profiled" else nullcontext():
    print(milliseconds_per_step(), flush=True)
    for _ in sys.stdin:
        print(milliseconds_per_step(), flush=True)
