from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any

import cupy
from cupyx.scipy.sparse import csr_matrix
from cupyx.scipy.sparse.linalg import LinearOperator, cg
from solverscope_worker.model import Framework, Options, Problem, Runner, UnavailableError

from .peers import Peer, PeerRunner, status_of
from .scopes import System

if TYPE_CHECKING:
    from solverscope_worker.model import Doubles

_RTOL = "rtol" if "rtol" in inspect.signature(cg).parameters else "tol"


class CupyRunner(PeerRunner):
    IMPORTS = "from cupyx.scipy.sparse import diags\nfrom cupyx.scipy.sparse.linalg import cg"
    RTOL = _RTOL

    def cg(self, system: System, d: Any | None) -> tuple[Any, str | None]:
        options = self._options
        jacobi = None if d is None else LinearOperator(system.a.shape, d.__mul__, dtype=d.dtype)
        limits = {_RTOL: options.rtol, "atol": options.atol, "maxiter": options.maxiter}
        x, info = cg(system.a, system.b, system.x0, M=jacobi, **limits)
        return x, status_of(info)


class CupyFramework(Framework, Peer):
    def __init__(self, _threads: int, device: int) -> None:
        try:
            self._device = cupy.cuda.Device(device)
            self._device.use()
        except cupy.cuda.runtime.CUDARuntimeError as error:
            raise UnavailableError(f"CuPy cannot use GPU {device}: {error}") from error

    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        return CupyRunner(self, problem, options)

    def identity(self) -> dict[str, str]:
        name = cupy.cuda.runtime.getDeviceProperties(self._device.id)["name"].decode()
        return {"cupy": cupy.__version__, "gpu": name}

    def fence(self) -> None:
        self._device.synchronize()

    def push_range(self, name: str) -> None:
        cupy.cuda.nvtx.RangePush(name)

    def pop_range(self) -> None:
        cupy.cuda.nvtx.RangePop()

    def resident(self, problem: Problem) -> System:
        shape = (problem.n, problem.n)
        a = cupy.asarray(problem.values)
        if problem.columns is None:
            a = a.reshape(shape)
        else:
            a = csr_matrix(
                (a, cupy.asarray(problem.columns), cupy.asarray(problem.row_starts)), shape=shape
            )
        x0 = None if problem.x0 is None else cupy.asarray(problem.x0)
        return System(a, cupy.asarray(problem.b), x0)

    def overwrite(self, system: System, problem: Problem) -> None:
        (system.a.ravel() if problem.columns is None else system.a.data).set(problem.values)
        system.b.set(problem.b)

    def snapshot(self, a: Any) -> Any:
        return a.copy()

    def inverse_diagonal(self, a: Any) -> Any:
        return 1 / a.diagonal()

    def to_host(self, x: Any) -> Doubles:
        host: Doubles = x.get()
        return host
