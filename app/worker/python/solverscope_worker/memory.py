"""The peak memory of this process."""

from contextlib import suppress
from pathlib import Path


def peak_bytes() -> int | None:
    for line in Path("/proc/self/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return 1024 * int(line.split()[1])
    return None


def volunteer_for_oom_kill() -> None:
    """If the machine runs out of memory, Linux then kills this process before any other."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
