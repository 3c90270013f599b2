"""Two solvers for --solver my_solver.py:jacobi_cg and --solver my_solver.py:IncompleteLu."""

from typing import Any

from scipy.sparse import csc_array, diags_array
from scipy.sparse.linalg import LinearOperator, gmres, spilu
from scipy.sparse.linalg import cg as scipy_cg


def jacobi_cg(a: Any, b: Any, x0: Any = None, rtol: float = 1e-8) -> Any:
    """Does all its work in each call."""
    return scipy_cg(a, b, x0, rtol=rtol, M=diags_array(1 / a.diagonal()))


class IncompleteLu:
    """Its constructor is the set-up, and `drop_tol` is a setting."""

    def __init__(self, a: Any, drop_tol: float = 1e-3) -> None:
        self.a = a
        self.inverse = LinearOperator(a.shape, spilu(csc_array(a), drop_tol=drop_tol).solve)

    def solve(self, b: Any, x0: Any = None, rtol: float = 1e-8) -> Any:
        return gmres(self.a, b, x0, rtol=rtol, M=self.inverse)
