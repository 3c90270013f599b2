"""The Python control worker. solverscope starts it and talks to it over stdin and stdout."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from solverscope_controls.catalogue import CONTROLS
from solverscope_worker.model import UnavailableError
from solverscope_worker.server import serve_offers


def preload(cpus: str, *names: str) -> None:
    """Imports the candidates' frameworks on any of the CPUs, then goes back to its own."""
    pinned = os.sched_getaffinity(0)
    os.sched_setaffinity(0, map(int, cpus.split(",")))
    for control in CONTROLS:
        if control.name in names:
            with suppress(UnavailableError):  # Opening it tries again, and reports it.
                control.load()
    for thread in Path("/proc/self/task").iterdir():
        with suppress(ProcessLookupError):
            os.sched_setaffinity(int(thread.name), pinned)


if __name__ == "__main__":
    serve_offers(lambda: CONTROLS, partial(preload, *sys.argv[1:]) if len(sys.argv) > 1 else None)
