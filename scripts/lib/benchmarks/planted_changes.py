"""Usage: planted_changes.py [CHANGE]. Trains a small network, with one planted change or none."""

import sys

import torch

change = sys.argv[1] if len(sys.argv) > 1 else None
torch.manual_seed(0)
torch.backends.cuda.matmul.allow_tf32 = change != "kernel"
width = 1024
layers = [layer for _ in range(4) for layer in (torch.nn.Linear(width, width), torch.nn.ReLU())]
model = torch.nn.Sequential(*layers).cuda()
batch = torch.randn(8192, width)
batch = batch if change == "pageable" else batch.pin_memory()


def step() -> None:
    loss = model(batch.to("cuda", non_blocking=True)).square().mean()
    if change == "item":
        loss.item()
    weights = list(model.parameters())
    for weight, gradient in zip(weights, torch.autograd.grad(loss, weights), strict=True):
        weight.data.sub_(gradient, alpha=1e-3)


for _ in range(5):
    step()
torch.cuda.synchronize()
with torch.cuda.nvtx.range("train"):
    for _ in range(50):
        step()
