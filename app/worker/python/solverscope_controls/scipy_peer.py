from __future__ import annotations

from typing import Any

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg
from solverscope_worker.model import Options, Problem, Runner

from .numpy_control import NumpyFramework
from .numpy_product import reads_one_triangle, symmetric_product
from .peers import Peer, PeerRunner, status_of
from .scopes import System


class ScipyRunner(PeerRunner):
    IMPORTS = "from scipy.sparse import diags\nfrom scipy.sparse.linalg import cg"

    def cg(self, system: System, d: Any | None) -> tuple[Any, str | None]:
        options = self._options
        jacobi = None if d is None else LinearOperator(system.a.shape, d.__mul__, dtype=d.dtype)
        limits = {"rtol": options.rtol, "atol": options.atol, "maxiter": options.maxiter}
        a = system.a
        if reads_one_triangle(a):
            product = symmetric_product(a)
            a = LinearOperator(a.shape, lambda v: product(v, np.empty(len(v))), dtype=a.dtype)
        x, info = cg(a, system.b, system.x0, M=jacobi, **limits)
        return x, status_of(info)


class ScipyFramework(NumpyFramework, Peer):
    def prepare(self, problem: Problem, scope: str, options: Options) -> Runner:
        return ScipyRunner(self, problem, options)
