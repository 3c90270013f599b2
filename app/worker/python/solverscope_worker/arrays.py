"""Puts a problem into the arrays of NumPy, CuPy or PyTorch, for a user's function."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from .model import Problem, UnavailableError

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _imported(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise UnavailableError(f"this Python cannot import {name}: {error}") from error


class NumpyArrays:
    """Every array is a copy, so that a function cannot change the loaded problem."""

    def __init__(self, _device: int) -> None:
        self._numpy = _imported("numpy")

    def vector(self, values: NDArray[Any]) -> Any:
        return values.copy()

    def copy(self, vector: Any) -> Any:
        return vector.copy()

    def matrix(self, problem: Problem) -> Any:
        shape = (problem.n, problem.n)
        if problem.columns is None or problem.row_starts is None:
            return self.vector(problem.values).reshape(shape)
        columns, starts = self.vector(problem.columns), self.vector(problem.row_starts)
        return self._csr(self.vector(problem.values), columns, starts, shape)

    def _csr(self, values: Any, columns: Any, starts: Any, shape: tuple[int, int]) -> Any:
        return _imported("scipy.sparse").csr_array((values, columns, starts), shape=shape)

    def parts(self, a: Any) -> list[Any]:
        return [a.data, a.indices, a.indptr] if hasattr(a, "indptr") else [a]

    def to_host(self, array: Any) -> NDArray[Any]:
        host: NDArray[Any] = self._numpy.asarray(array)
        return host

    def fence(self) -> None:
        return

    def nvtx(self) -> tuple[Any, Any] | None:
        """The functions that push and pop a range."""
        return None

    def identity(self) -> dict[str, str]:
        return {"numpy": self._numpy.__version__}


class CupyArrays(NumpyArrays):
    def __init__(self, device: int) -> None:
        super().__init__(device)
        self._cupy = _imported("cupy")
        try:
            self._device = self._cupy.cuda.Device(device)
            self._device.use()
        except self._cupy.cuda.runtime.CUDARuntimeError as error:
            raise UnavailableError(f"CuPy cannot use GPU {device}: {error}") from error

    def vector(self, values: NDArray[Any]) -> Any:
        return self._cupy.asarray(values)

    def _csr(self, values: Any, columns: Any, starts: Any, shape: tuple[int, int]) -> Any:
        return _imported("cupyx.scipy.sparse").csr_matrix((values, columns, starts), shape=shape)

    def to_host(self, array: Any) -> NDArray[Any]:
        return super().to_host(self._cupy.asnumpy(array))

    def fence(self) -> None:
        self._device.synchronize()

    def nvtx(self) -> tuple[Any, Any] | None:
        return self._cupy.cuda.nvtx.RangePush, self._cupy.cuda.nvtx.RangePop

    def identity(self) -> dict[str, str]:
        name = self._cupy.cuda.runtime.getDeviceProperties(self._device.id)["name"].decode()
        return {"cupy": self._cupy.__version__, "gpu": name}


class TorchArrays(NumpyArrays):
    def __init__(self, device: int) -> None:
        super().__init__(device)
        self._torch = _imported("torch")
        if device >= self._torch.cuda.device_count() or not self._torch.cuda.is_available():
            raise UnavailableError(f"PyTorch finds no GPU {device}")
        self._torch.cuda.set_device(device)

    def vector(self, values: NDArray[Any]) -> Any:
        return self._torch.from_numpy(values).cuda()

    def copy(self, vector: Any) -> Any:
        return vector.clone()

    def _csr(self, values: Any, columns: Any, starts: Any, shape: tuple[int, int]) -> Any:
        return self._torch.sparse_csr_tensor(starts, columns, values, shape, check_invariants=False)

    def parts(self, a: Any) -> list[Any]:
        return [a.values(), a.col_indices(), a.crow_indices()] if a.is_sparse_csr else [a]

    def to_host(self, array: Any) -> NDArray[Any]:
        return super().to_host(array.detach().cpu() if self._torch.is_tensor(array) else array)

    def fence(self) -> None:
        self._torch.cuda.synchronize()

    def nvtx(self) -> tuple[Any, Any] | None:
        return self._torch.cuda.nvtx.range_push, self._torch.cuda.nvtx.range_pop

    def identity(self) -> dict[str, str]:
        return {"torch": str(self._torch.__version__), "gpu": self._torch.cuda.get_device_name()}


ARRAYS = {"numpy": NumpyArrays, "cupy": CupyArrays, "torch": TorchArrays}
