"""The policy's vector work in eager PyTorch.

The cost is per call, so this makes the fewest: outputs are preallocated and scalars are read with
`item()`. Keeping alpha on the GPU saves one wait an iteration but takes more calls, and is slower.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

from .policy import Iteration, Stretch, curvature_failure
from .scopes import System


class TorchWorkspace:
    def __init__(self, n: int, jacobi: bool, device: torch.device) -> None:
        vectors = torch.empty((4 if jacobi else 3, n), dtype=torch.float64, device=device).unbind()
        self.r, self.p, self.q = vectors[:3]
        self.z = vectors[3] if jacobi else self.r


class TorchIteration(Iteration):
    def __init__(self, system: System, d: Tensor | None, work: TorchWorkspace, x: Tensor) -> None:
        self.a, self.b, self.x0, self.d, self.x = system.a, system.b, system.x0, d, x
        self.r, self.z, self.p, self.q = work.r, work.z, work.p, work.q
        self.pq = math.nan

    def reset_x(self) -> None:
        if self.x0 is None:
            self.x.zero_()
        else:
            self.x.copy_(self.x0)

    def start(self) -> tuple[float, float]:
        self.reset_x()
        bb = torch.dot(self.b, self.b)
        rr = self.true_residual()
        return bb.item(), rr

    def true_residual(self) -> float:
        r = torch.addmv(self.b, self.a, self.x, alpha=-1, out=self.r)
        return float(torch.dot(r, r))

    def scaled_squares(self, vector: str, scale: float) -> float:
        scaled = getattr(self, vector) * scale
        return float(torch.dot(scaled, scaled))

    def scale_residual(self, scale: float) -> None:
        self.r.mul_(scale)

    def iterate(self, rr: float, budget: int, target: float, unscale: float) -> Stretch:
        a, d, x, r, z, p, q = self.a, self.d, self.x, self.r, self.z, self.p, self.q
        mv, dot, mul, add = torch.mv, torch.dot, torch.mul, torch.add
        inf, squares = math.inf, self.recursive_squares
        if d is None:
            p.copy_(r)
            rho = rr
        else:
            rho = dot(r, mul(d, r, out=p)).item()
        for step in range(budget):
            pq = dot(p, mv(a, p, out=q)).item()
            if not 0 < pq < inf:
                return Stretch(step, failure=curvature_failure(pq))
            r.add_(q, alpha=-rho / pq)
            if d is None:
                rr = rz = dot(r, r).item()
            else:
                pending = dot(r, r)
                rz = dot(r, mul(d, r, out=z)).item()
                rr = pending.item()
            length = rho / pq * unscale
            if not (rr < inf and length < inf):
                return Stretch(step, failure="non_finite")
            x.add_(p, alpha=length)
            if squares is not None:
                squares.append(rr)
            if rr <= target or step + 1 == budget:
                return Stretch(step + 1, claimed=rr <= target)
            add(z, p, alpha=rz / rho, out=p)
            rho = rz
        return Stretch(0)

    def explicit_step(self, first: bool, unscale: float) -> Stretch:
        r, p, q = self.r, self.p, self.q
        if first:
            p.copy_(r)
        else:
            torch.add(r, p, alpha=-torch.dot(r, q).item() / self.pq, out=p)
        pending = torch.dot(r, p)
        self.pq = torch.dot(p, torch.mv(self.a, p, out=q)).item()
        if not 0 < self.pq < math.inf:
            return Stretch(0, failure=curvature_failure(self.pq))
        self.x.add_(p, alpha=pending.item() / self.pq * unscale)
        return Stretch(1)
