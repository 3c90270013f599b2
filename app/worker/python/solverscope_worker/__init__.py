"""Serves Python solvers to SolverScope, over its worker protocol."""

from .functions import Solver, serve

__all__ = ["Solver", "serve"]
