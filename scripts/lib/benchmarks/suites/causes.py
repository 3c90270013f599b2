"""Whether `ab --capture` names a change that was planted in a PyTorch script as the first cause."""

from __future__ import annotations

import shlex
import subprocess
import sys
from pathlib import Path

from benchmarks.campaigns import SuiteSetup, print_table

# The kind of the right cause, and a word of its name.
PLANTED = {
    "kernel": ("kernel", "gemm"),
    "item": ("wait", "small results"),
    "pageable": ("transfer", "pageable"),
    "nothing": None,
}


def measure(setup: SuiteSetup) -> None:
    script = [sys.executable, str(Path(__file__).parents[1] / "planted_changes.py")]
    lines: list[list[object]] = []
    for change, expected in PLANTED.items():
        sides = [
            f"--baseline-command={shlex.join(script)}",
            f"--current-command={shlex.join([*script, change])}",
        ]
        # The causes come from the traced runs, so one untraced pair is enough.
        options = ["--range=train", "--capture", "--time-limit=1", "--warmups=0", "--resume"]
        options += [f"--output={setup.folder / change}"]
        command = [str(setup.bin / "solverscope"), "ab", *sides, *options]
        subprocess.run(command, stdout=sys.stderr, check=False)
        causes = setup.table(change, "causes")
        if not setup.table(change, "time-split"):
            raise SystemExit(f"{setup.folder / change} has no usable traced runs")
        first = causes[0] if causes else {"kind": "", "name": "none", "change_ms": "–"}
        right = (
            first["kind"] == expected[0] and expected[1] in first["name"]
            if expected
            else not causes
        )
        found = [first["name"][:60], first["change_ms"], len(causes), "yes" if right else "NO"]
        lines.append([change, *found])
    print_table("Planted change|First cause|Its change (ms)|Causes|Right", lines)
