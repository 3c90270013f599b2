"""The worker behind --solver: function_worker.py FILE|MODULE FUNCTION NAME ARRAYS."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from solverscope_worker import Solver
from solverscope_worker.model import UnavailableError
from solverscope_worker.server import serve_offers


def load_module(source: str) -> ModuleType:
    """The user's own folder comes first on the path, as it does when Python runs a script."""
    if not source.endswith(".py") and "/" not in source:
        sys.path.insert(0, str(Path.cwd()))
        return importlib.import_module(source)
    file = Path(source).resolve()
    sys.path.insert(0, str(file.parent))
    spec = importlib.util.spec_from_file_location(file.stem, file)
    if spec is None or spec.loader is None:
        raise UnavailableError(f"{source} is not a Python file")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    return module


def load_solver(source: str, function_name: str, name: str, arrays: str) -> list[Solver]:
    module = load_module(source)
    function = getattr(module, function_name, None)
    if not callable(function):
        names = [n for n, value in vars(module).items() if callable(value) and n[0] != "_"]
        raise UnavailableError(
            f"{source} has no function '{function_name}'; it has {', '.join(names[:40]) or 'none'}"
        )
    return [Solver(function, name, arrays or ("cupy" if source.startswith("cupyx.") else "numpy"))]


if __name__ == "__main__":
    serve_offers(lambda: load_solver(*sys.argv[1:]))
