from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import torch
from solverscope_worker.model import Framework, Options, Problem, Runner, UnavailableError

from .policy import Iteration
from .scopes import EagerArrays, ScopedRunner, System
from .torch_iteration import TorchIteration, TorchWorkspace

if TYPE_CHECKING:
    from solverscope_worker.model import Doubles

_WORKSPACE_VARIABLE = "CUBLAS_WORKSPACE_CONFIG"


class TorchCpu(Framework, EagerArrays):
    def __init__(self, threads: int, _device: int) -> None:
        self.device = torch.device("cpu")
        torch.set_num_threads(threads)
        warnings.filterwarnings("ignore", message="Sparse CSR tensor support is in beta")
        # No autograd bookkeeping, for the life of the process.
        self._inference = torch.inference_mode()
        self._inference.__enter__()

    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        return ScopedRunner(self, problem, scope, options)

    def resident(self, problem: Problem) -> System:
        def put(array: Any) -> Any:
            return None if array is None else torch.from_numpy(array).to(self.device)

        shape = (problem.n, problem.n)
        a = put(problem.values)
        if problem.columns is None:
            a = a.view(shape)
        else:
            starts, columns = put(problem.row_starts), put(problem.columns)
            a = torch.sparse_csr_tensor(starts, columns, a, shape, check_invariants=False)
        return System(a, put(problem.b), put(problem.x0))

    def overwrite(self, system: System, problem: Problem) -> None:
        values = system.a.view(-1) if problem.columns is None else system.a.values()
        values.copy_(torch.from_numpy(problem.values))
        system.b.copy_(torch.from_numpy(problem.b))

    def identity(self) -> dict[str, str]:
        return {"torch": str(torch.__version__), "torch_threads": str(torch.get_num_threads())}

    def empty(self, n: int) -> Any:
        return torch.empty(n, dtype=torch.float64, device=self.device)

    def snapshot(self, a: Any) -> Any:
        return a.clone()

    def inverse_diagonal(self, a: Any) -> Any:
        if a.layout == torch.strided:
            return a.diagonal().reciprocal()
        # PyTorch has no diagonal() for CSR. Giving the output's size avoids a synchronisation.
        values = a.values()
        rows = torch.repeat_interleave(a.crow_indices().diff(), output_size=len(values))
        diagonal = torch.zeros(a.shape[0], dtype=torch.float64, device=self.device)
        return diagonal.index_add_(0, rows, values * (a.col_indices() == rows)).reciprocal_()

    def workspace(self, n: int, jacobi: bool) -> Any:
        return TorchWorkspace(n, jacobi, self.device)

    def iteration(self, system: System, d: Any, workspace: Any, x: Any) -> Iteration:
        return TorchIteration(system, d, workspace, x)

    def to_host(self, x: Any) -> Doubles:
        host: Doubles = x.cpu().numpy()
        return host


class TorchCuda(TorchCpu):
    def __init__(self, threads: int, device: int) -> None:
        if not torch.backends.cuda.is_built():
            raise UnavailableError(f"PyTorch {torch.__version__} was built without CUDA")
        if not torch.cuda.is_available():
            raise UnavailableError("PyTorch finds no NVIDIA GPU, or no driver that it can use")
        if device >= torch.cuda.device_count():
            raise UnavailableError(
                f"there is no GPU {device}: PyTorch sees {torch.cuda.device_count()}"
            )
        super().__init__(threads, device)
        self.device = torch.device("cuda", device)
        torch.cuda.set_device(self.device)

    def identity(self) -> dict[str, str]:
        # PyTorch gives it from version 2.5 on.
        uuid = getattr(torch.cuda.get_device_properties(self.device), "uuid", None)
        return {
            **super().identity(),
            "gpu": torch.cuda.get_device_name(self.device),
            "torch_cuda": str(torch.version.cuda),
            **({"gpu_uuid": str(uuid)} if uuid else {}),
        }

    @contextmanager
    def running(self) -> Iterator[None]:
        # While this variable is set, PyTorch parses it again in every cuBLAS call, which takes
        # several times as long as the call. On one stream its results repeat without it.
        setting = os.environ.pop(_WORKSPACE_VARIABLE, None)
        try:
            yield
        finally:
            if setting is not None:
                os.environ[_WORKSPACE_VARIABLE] = setting

    def fence(self) -> None:
        torch.cuda.synchronize()

    def push_range(self, name: str) -> None:
        torch.cuda.nvtx.range_push(name)

    def pop_range(self) -> None:
        torch.cuda.nvtx.range_pop()
