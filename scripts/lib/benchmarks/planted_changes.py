"""Usage: planted_changes.py [CHANGE]. Trains a small network, with one planted change or none."""

import sys

import torch

change = sys.argv[1] if len(sys.argv) > 1 else None
torch.manual_seed(0)
torch.backends.cuda.matmul.allow_tf32 = True
width = 1024
layers = [layer for _ in range(4) for layer in (torch.nn.Linear(width, width), torch.nn.ReLU())]
model = torch.nn.Sequential(*layers).cuda()
optimiser = torch.optim.SGD(model.parameters(), lr=1e-3)
batch = torch.randn(8192, width)
batch = batch if change == "pageable" else batch.pin_memory()


def step() -> None:
    x = batch.to("cuda", non_blocking=True)
    x = torch.special.i0e(x.double()).float() if change == "kernel" else x.double().abs().float()
    loss = model(x).square().mean()
    if change == "item":
        loss.item()
    optimiser.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    optimiser.step()


for _ in range(5):
    step()
torch.cuda.synchronize()
with torch.cuda.nvtx.range("train"):
    for _ in range(50):
        step()
