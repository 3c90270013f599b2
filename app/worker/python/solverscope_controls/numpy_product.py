"""The fastest product with a symmetric matrix that NumPy and SciPy offer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg.blas import dgemv, dsymv

# Takes a vector and an output, and returns the product, which may be another array.
Product = Callable[[Any, Any], Any]

# Below this size, the cost of SciPy's wrapper outweighs reading half of the matrix.
_ONE_TRIANGLE_FROM = 128


def reads_one_triangle(a: Any) -> bool:
    return isinstance(a, np.ndarray) and len(a) >= _ONE_TRIANGLE_FROM


def whole_product(a: Any) -> Product:
    """Reads every entry, as a true residual has to."""
    if not isinstance(a, np.ndarray):
        # SciPy's sparse product takes no output, so it allocates in every scope.
        return lambda v, _out: a @ v
    if not reads_one_triangle(a):
        return a.dot
    # NumPy has a BLAS of its own, whose idle threads would spin beside those of SciPy's.
    return lambda v, out: dgemv(1.0, a.T, v, y=out, trans=1, overwrite_y=1)


def symmetric_product(a: Any) -> Product:
    if not reads_one_triangle(a):
        return whole_product(a)
    columns = a.T
    # The output is overwritten and the lower triangle read. Keywords would cost more to parse.
    return lambda v, out: dsymv(1.0, columns, v, 0.0, out, 0, 1, 0, 1, 1, 1)
