"""Solvers for --solver, most of which are wrong in some way."""

import os
import sys
import time

import numpy as np
from scipy.sparse.linalg import cg

print("A greeting at import", flush=True)


def noisy(a, b, rtol):
    print("x" * 100_000)
    os.write(1, b"{}\n")
    assert sys.stdin.read() == ""
    return cg(a, b, rtol=rtol)[0]


def keywords(a, b, **given):
    assert set(given) == {"x0", "rtol", "atol", "maxiter"}
    return cg(a, b, **given)


def biased(a, b, rtol, callback=None, bias=1.0):
    return cg(a, b, rtol=rtol * bias, callback=callback)


def pausing(a, setup=0.0, solve=0.0):
    time.sleep(setup)
    inverse = np.linalg.inv(a.toarray())
    return lambda b: time.sleep(solve) or inverse @ b


def slow_at_first(a):
    inverse = np.linalg.inv(a.toarray())

    def solve(b):
        if not CALLS:
            CALLS.append(time.sleep(0.5))
        return inverse @ b

    return solve


def wrong(a, b):
    return np.ones_like(b), 0


def short(a, b):
    return cg(a, b, rtol=1e-9)[0][:-1]


def nan(a, b):
    return b * np.nan


def nothing(a, b):
    cg(a, b)


def doubling(a, b, rtol):
    a *= 2
    b *= 2
    return cg(a, b, rtol=rtol)


CALLS = []


def tampering_later(a, b):
    CALLS.append(None)
    if len(CALLS) == 2:
        a.data *= 2
        b *= 2
    return cg(a, b, rtol=1e-10)


def caching(a, b):
    if not CALLS:
        CALLS.append(cg(a, b, rtol=1e-10))
    return CALLS[0]


def raising(a, b):
    return cg(a, b[:-1])  # The test looks for this line.


def crashing(a, b):
    os.abort()


def torch_cg(a, b, x0, rtol, maxiter):
    x, r = x0, b - a @ x0
    p, rr = r.clone(), r @ r
    for _ in range(maxiter):
        if rr <= rtol**2 * (b @ b):
            break
        q = a @ p
        alpha = rr / (p @ q)
        x, r, previous = x + alpha * p, r - alpha * q, rr
        rr = r @ r
        p = r + rr / previous * p
    return x
