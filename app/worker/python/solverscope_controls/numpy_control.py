from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy
import scipy.sparse
from solverscope_worker.model import Framework, Options, Problem, Runner, UnavailableError

from .numpy_product import symmetric_product, whole_product
from .policy import Iteration, Stretch, curvature_failure
from .scopes import EagerArrays, ScopedRunner, System

if TYPE_CHECKING:
    from solverscope_worker.model import Doubles


class NumpyIteration(Iteration):
    def __init__(self, system: System, d: Any, workspace: list[Any], x: Any) -> None:
        self.b, self.x0, self.d, self.x = system.b, system.x0, d, x
        self.r, self.p, self.q, self.scratch = workspace[:4]
        self.z = self.r if d is None else workspace[4]
        self.product, self.whole_product = symmetric_product(system.a), whole_product(system.a)
        self.pq = math.nan

    def start(self) -> tuple[float, float]:
        self.x[:] = 0 if self.x0 is None else self.x0
        return float(self.b.dot(self.b)), self.true_residual()

    def true_residual(self) -> float:
        np.subtract(self.b, self.whole_product(self.x, self.r), self.r)
        return float(self.r.dot(self.r))

    def scaled_squares(self, vector: str, scale: float) -> float:
        scaled = np.multiply(getattr(self, vector), scale, self.scratch)
        return float(scaled.dot(scaled))

    def scale_residual(self, scale: float) -> None:
        self.r *= scale

    def iterate(self, rr: float, budget: int, target: float, unscale: float) -> Stretch:
        d, x, r, z, p, q = self.d, self.x, self.r, self.z, self.p, self.q
        scratch, product, multiply, inf = self.scratch, self.product, np.multiply, math.inf
        squares = self.recursive_squares
        rho = rr if d is None else float(r.dot(multiply(d, r, z)))
        p[:] = z
        for step in range(budget):
            q = product(p, q)
            pq = float(p.dot(q))
            if not 0 < pq < inf:
                return Stretch(step, failure=curvature_failure(pq))
            alpha = rho / pq
            r -= multiply(q, alpha, scratch)
            rr = float(r.dot(r))
            if not (rr < inf and alpha * unscale < inf):
                return Stretch(step, failure="non_finite")
            x += multiply(p, alpha * unscale, scratch)
            if squares is not None:
                squares.append(rr)
            if rr <= target or step + 1 == budget:
                return Stretch(step + 1, claimed=rr <= target)
            previous, rho = rho, rr if d is None else float(r.dot(multiply(d, r, z)))
            p *= rho / previous
            p += z
        return Stretch(0)

    def explicit_step(self, first: bool, unscale: float) -> Stretch:
        r, p = self.r, self.p
        if first:
            p[:] = r
        else:
            p *= -float(r.dot(self.q)) / self.pq
            p += r
        self.q = self.product(p, self.q)
        self.pq = float(p.dot(self.q))
        if not 0 < self.pq < math.inf:
            return Stretch(0, failure=curvature_failure(self.pq))
        self.x += np.multiply(p, float(r.dot(p)) / self.pq * unscale, self.scratch)
        return Stretch(1)


class NumpyFramework(Framework, EagerArrays):
    def __init__(self, _threads: int, _device: int) -> None:
        if tuple(int(part) for part in scipy.__version__.split(".")[:2]) < (1, 12):
            raise UnavailableError(
                f"SciPy {scipy.__version__} is too old to be a fair control; it takes 1.12 or later"
            )
        # The policy detects overflow itself, so NumPy need not warn.
        np.seterr(all="ignore")

    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        return ScopedRunner(self, problem, scope, options)

    def identity(self) -> dict[str, str]:
        return {"numpy": np.__version__, "scipy": scipy.__version__}

    def resident(self, problem: Problem) -> System:
        shape = (problem.n, problem.n)
        if problem.columns is None:
            return System(problem.values.reshape(shape), problem.b, problem.x0)
        arrays = (problem.values, problem.columns, problem.row_starts)
        return System(scipy.sparse.csr_array(arrays, shape=shape), problem.b, problem.x0)

    def overwrite(self, system: System, problem: Problem) -> None:
        (system.a.ravel() if problem.columns is None else system.a.data)[:] = problem.values
        system.b[:] = problem.b

    def empty(self, n: int) -> Any:
        return np.empty(n)

    def snapshot(self, a: Any) -> Any:
        return a.copy()

    def inverse_diagonal(self, a: Any) -> Any:
        return 1 / a.diagonal()

    def workspace(self, n: int, jacobi: bool) -> Any:
        return [np.empty(n) for _ in range(5 if jacobi else 4)]

    def iteration(self, system: System, d: Any, workspace: Any, x: Any) -> Iteration:
        return NumpyIteration(system, d, workspace, x)

    def to_host(self, x: Any) -> Doubles:
        return np.asarray(x)
