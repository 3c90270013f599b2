from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental.sparse import BCSR
from jax.scipy.sparse.linalg import cg
from solverscope_worker.model import Framework, Options, Problem, Runner, UnavailableError

from .fastest_form import fastest
from .peers import Peer, PeerRunner
from .scopes import System

if TYPE_CHECKING:
    from solverscope_worker.model import Doubles


# With WHILE among these, XLA runs the whole loop as one CUDA graph.
_LOOP_IN_GRAPH = {"xla_gpu_enable_command_buffer": "FUSION,CUBLAS,CUBLASLT,CUSTOM_CALL,WHILE"}


def _nvtx() -> Any:
    """JAX opens no NVTX ranges by itself, so a capture borrows PyTorch's."""
    return importlib.import_module("torch.cuda.nvtx")


def _solve(a: Any, b: Any, x0: Any, d: Any, options: Options) -> Any:
    jacobi = None if d is None else partial(jnp.multiply, d)
    limits = {"tol": options.rtol, "atol": options.atol, "maxiter": options.maxiter}
    return cg(lambda v: a @ v, b, x0, M=jacobi, **limits)[0]


def _compiled_forms(system: System, d: Any, options: Options) -> Iterator[Callable[..., Any]]:
    """The solver with either sparse product, and with its loop on the host or in a graph."""
    for cusparse in (False, True) if isinstance(system.a, BCSR) else (False,):
        jax.config.update("jax_bcoo_cusparse_lowering", cusparse)
        for compiler_options in ({}, _LOOP_IN_GRAPH):
            # Make a new function each time, since JAX caches compiled code by function.
            solve = jax.jit(partial(_solve, options=options))
            yield solve.lower(system.a, system.b, system.x0, d).compile(compiler_options)


def _inverse_diagonal(a: Any) -> Any:
    if not isinstance(a, BCSR):
        return 1 / jnp.diagonal(a)
    n = a.shape[0]
    rows = jnp.repeat(jnp.arange(n), jnp.diff(a.indptr), total_repeat_length=len(a.data))
    on_diagonal = jnp.where(a.indices == rows, a.data, 0)
    return 1 / jax.ops.segment_sum(on_diagonal, rows, n, indices_are_sorted=True)


class JaxRunner(PeerRunner):
    """Which form is the fastest depends on the system, so each is tried on it."""

    IMPORTS = "from jax.scipy.sparse.linalg import cg  # Call it under jax.jit."
    RTOL = "tol"
    JACOBI = "lambda r: r / diagonal"

    def __init__(self, peer: Peer, problem: Problem, options: Options) -> None:
        super().__init__(peer, problem, options)
        system, d = self._system, self._jacobi()
        self._compiled = fastest(
            _compiled_forms(system, d, options),
            lambda form: form(system.a, system.b, system.x0, d).block_until_ready(),
        )

    def cg(self, system: System, d: Any | None) -> tuple[Any, str | None]:
        return self._compiled(system.a, system.b, system.x0, d).block_until_ready(), None


class JaxFramework(Framework, Peer):
    def __init__(self, _threads: int, device: int) -> None:
        jax.config.update("jax_enable_x64", True)
        try:
            self._device = jax.devices("gpu")[device]
        except (RuntimeError, IndexError) as error:
            raise UnavailableError(f"JAX finds no GPU {device}") from error
        self._inverse_diagonal = jax.jit(_inverse_diagonal)

    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        return JaxRunner(self, problem, options)

    def identity(self) -> dict[str, str]:
        return {"jax": jax.__version__, "gpu": self._device.device_kind}

    def push_range(self, name: str) -> None:
        _nvtx().range_push(name)

    def pop_range(self) -> None:
        _nvtx().range_pop()

    def resident(self, problem: Problem) -> System:
        put = partial(jax.device_put, device=self._device)
        shape = (problem.n, problem.n)
        if problem.columns is None:
            a = put(problem.values.reshape(shape))
        else:
            arrays = put((problem.values, problem.columns, problem.row_starts))
            a = BCSR(arrays, shape=shape, indices_sorted=True, unique_indices=True)
        return System(*jax.block_until_ready((a, put(problem.b), put(problem.x0))))

    def overwrite(self, system: System, problem: Problem) -> None:
        # JAX's arrays are immutable, so new ones replace them.
        fresh = self.resident(problem)
        system.a, system.b = fresh.a, fresh.b

    def snapshot(self, a: Any) -> Any:
        return a

    def poison(self, x: Any) -> None:
        x.delete()

    def inverse_diagonal(self, a: Any) -> Any:
        return self._inverse_diagonal(a)

    def to_host(self, x: Any) -> Doubles:
        return np.asarray(x)
