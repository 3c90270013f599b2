"""What this process is, for the evidence. It holds no path, user name or host name."""

from __future__ import annotations

import hashlib
import os
import platform
from pathlib import Path


def _thread_pools() -> str:
    try:
        from threadpoolctl import threadpool_info
    except ImportError:
        return "not measured: this Python has no threadpoolctl"
    pools = {
        " ".join(
            str(pool[key]) for key in ("internal_api", "version", "architecture") if pool.get(key)
        )
        + f": {pool['num_threads']}"
        for pool in threadpool_info()
    }
    return ", ".join(sorted(pools))


def process_identity() -> dict[str, str]:
    sources = hashlib.sha256()
    for source in sorted(Path(__file__).parent.parent.glob("solverscope_*/*.py")):
        sources.update(source.read_bytes())
    return {
        "python": platform.python_version(),
        "binary_sha256": hashlib.sha256(Path("/proc/self/exe").read_bytes()).hexdigest(),
        "source_sha256": sources.hexdigest(),
        "cpus": ",".join(str(cpu) for cpu in sorted(os.sched_getaffinity(0))),
        "thread_pools": _thread_pools(),
    }
