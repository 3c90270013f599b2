"""The `torch-graph` control: the loop of `torch-cuda`, replayed from CUDA graphs.

A replay makes several iterations with every scalar on the GPU, and the host then reads all their
scalars at once. The directions are kept and x follows a replay behind, so the iterations that a
replay makes beyond the end leave no mark, and the work is that of the eager loop.
"""

from __future__ import annotations

import gc
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import torch
from solverscope_worker.model import Options, Problem, Runner
from torch import Tensor

from . import policy
from .fastest_form import fastest
from .policy import Iteration, Stretch, curvature_failure
from .scopes import ScopedRunner, System
from .torch_frameworks import TorchCuda
from .torch_iteration import TorchIteration, TorchWorkspace

_STEPS_PER_REPLAY = (2, 4, 8, 16, 32)
_TRIAL_ITERATIONS = 256


@contextmanager
def _capturing(graph: torch.cuda.CUDAGraph) -> Iterator[None]:
    """Other frameworks share the process, and their threads or finalisers would spoil a capture."""
    gc.disable()
    try:
        graph.capture_begin(capture_error_mode="thread_local")
        yield
        graph.capture_end()
    finally:
        gc.enable()


class Replay:
    """Some tensor operations as a graph. A call runs them, and gives `scalars` as they end."""

    def __init__(self, operations: Callable[[], None], scalars: Tensor, stream: object) -> None:
        host = torch.empty(scalars.shape, dtype=scalars.dtype, pin_memory=True)
        self._host = host.numpy()
        self._graph = torch.cuda.CUDAGraph()
        self._wait = torch.cuda.current_stream().synchronize
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            operations()  # The libraries cannot make their handles and buffers during a capture.
            with _capturing(self._graph):
                operations()
                host.copy_(scalars, non_blocking=True)
        torch.cuda.synchronize()

    def __call__(self) -> list[list[float]]:
        self._graph.replay()
        self._wait()
        rows: list[list[float]] = self._host.tolist()
        return rows


class GraphIteration(TorchIteration):
    def __init__(
        self, system: System, d: Tensor | None, x: Tensor, steps: int, stream: object
    ) -> None:
        n = len(x)
        super().__init__(system, d, TorchWorkspace(n, d is not None, x.device), x)
        self.steps = steps
        # Each direction starts on a boundary of 256 bytes.
        self.directions = x.new_zeros((steps, -(-n // 32) * 32))[:, :n]
        # Entry k of p·q and α belongs to step k; entry k of r·r and r·z is from before that step.
        self.scalars = x.new_zeros((4, steps + 1))
        self.pqs, self.alphas, self.rrs, rzs = self.scalars.unbind()
        self.rzs = self.rrs if d is None else rzs
        self.beta = x.new_zeros(())
        replay = partial(Replay, scalars=self.scalars, stream=stream)
        self._start = replay(self._enqueue_start)
        self._residual = replay(self._enqueue_residual)
        self._first_steps = replay(self._enqueue_first_steps)
        self._further_steps = replay(self._enqueue_further_steps)

    def _enqueue_start(self) -> None:
        self.reset_x()
        torch.dot(self.b, self.b, out=self.pqs[0])
        self._enqueue_residual()

    def _enqueue_residual(self) -> None:
        r = torch.addmv(self.b, self.a, self.x, alpha=-1, out=self.r)
        torch.dot(r, r, out=self.rrs[0])

    def _enqueue_first_steps(self) -> None:
        p = self.directions[0]
        if self.d is None:
            p.copy_(self.r)
        else:
            torch.dot(self.r, torch.mul(self.d, self.r, out=p), out=self.rzs[0])
        self._enqueue_steps()

    def _enqueue_further_steps(self) -> None:
        self._advance_x(self.steps)
        self._enqueue_direction(self.steps)
        self.rzs[0].copy_(self.rzs[self.steps])
        self._enqueue_steps()

    def _enqueue_direction(self, k: int) -> None:
        torch.div(self.rzs[k], self.rzs[k - 1], out=self.beta)
        p = self.directions[k % self.steps]
        torch.addcmul(self.z, self.directions[k - 1], self.beta, out=p)

    def _enqueue_steps(self) -> None:
        r, q = self.r, self.q
        for k, p in enumerate(self.directions):
            if k > 0:
                self._enqueue_direction(k)
            torch.dot(p, torch.mv(self.a, p, out=q), out=self.pqs[k])
            r.addcmul_(q, torch.div(self.rzs[k], self.pqs[k], out=self.alphas[k]), value=-1)
            torch.dot(r, r, out=self.rrs[k + 1])
            if self.d is not None:
                torch.dot(r, torch.mul(self.d, r, out=self.z), out=self.rzs[k + 1])

    def _advance_x(self, steps: int) -> None:
        if steps > 0:
            self.x.addmv_(self.directions[:steps].T, self.alphas[:steps])

    def start(self) -> tuple[float, float]:
        bbs, _, rrs, _ = self._start()
        return bbs[0], rrs[0]

    def true_residual(self) -> float:
        return self._residual()[2][0]

    def iterate(self, rr: float, budget: int, target: float, unscale: float) -> Stretch:
        if unscale != 1:  # The graphs do not scale, which only norms beyond 2^±100 need.
            return super().iterate(rr, budget, target, unscale)
        inf, squares = math.inf, self.recursive_squares
        for done in range(0, budget, self.steps):
            pqs, alphas, rrs, _ = self._further_steps() if done else self._first_steps()
            for k in range(self.steps):
                pq, rr = pqs[k], rrs[k + 1]
                if not (0 < pq < inf and rr < inf and alphas[k] < inf):
                    self._advance_x(k)
                    return Stretch(done + k, failure=curvature_failure(pq))
                if squares is not None:
                    squares.append(rr)
                if rr <= target or done + k + 1 == budget:
                    self._advance_x(k + 1)
                    return Stretch(done + k + 1, claimed=rr <= target)
        return Stretch(0)


class GraphRunner(ScopedRunner):
    """Long replays wait for the host less often, and short ones overshoot less."""

    _steps: int | None = None  # Only the first set-up searches for it.

    def _bind(self, system: System) -> Iteration:
        options = self._options
        d = self._arrays.inverse_diagonal(system.a) if options.jacobi else None
        trial = replace(options, maxiter=min(options.maxiter, _TRIAL_ITERATIONS))
        stream = torch.cuda.Stream()
        if self._steps is not None:
            return GraphIteration(system, d, self._x, self._steps, stream)
        forms = (GraphIteration(system, d, self._x, steps, stream) for steps in _STEPS_PER_REPLAY)
        best = fastest(forms, lambda form: policy.solve(form, trial))
        self._steps = best.steps
        return best


class TorchGraph(TorchCuda):
    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        return GraphRunner(self, problem, scope, options)
