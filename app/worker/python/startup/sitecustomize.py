"""Tells the coordinator which packages a worker imports, so that they enter its identity.

The coordinator puts this folder first on PYTHONPATH, and so any Python imports this at its start.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress

TYPE_CHECKING = False  # Importing `typing` would slow every start.
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any


class ImportLog:
    """A finder that asks those behind it, and writes down where they found a package."""

    def __init__(self, log: str) -> None:
        self._log = log
        self._searching: set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        standard = name.partition(".")[0] in getattr(sys, "stdlib_module_names", ())
        in_package = getattr(sys.modules.get(name.rpartition(".")[0]), "__file__", None)
        if standard or in_package or name in self._searching:
            return None
        self._searching.add(name)
        try:
            for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
                spec = (
                    finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
                )
                if spec is not None:
                    self._write(spec)
                    return spec
            return None
        finally:
            self._searching.discard(name)

    def _write(self, spec: ModuleSpec) -> None:
        if spec.has_location and spec.origin:
            package = spec.submodule_search_locations is not None
            place = spec.origin.rpartition("/")[0] if package else spec.origin
            with suppress(OSError), open(self._log, "ab") as log:  # noqa: PTH123
                log.write(os.fsencode(os.path.realpath(place)) + b"\0")


def _start() -> None:
    folder = __file__.rpartition("/")[0]
    sys.path.remove(folder)
    # A user's worker can then import solverscope_worker without installing it.
    sys.path.append(folder.rpartition("/")[0])
    if "SOLVERSCOPE_IMPORT_LOG" in os.environ:
        sys.meta_path.insert(0, ImportLog(os.environ["SOLVERSCOPE_IMPORT_LOG"]))
    # This module shadows the installation's own sitecustomize, if there is one.
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError as error:
        sys.modules[__name__] = ours
        if error.name != __name__:
            raise


_start()
