"""`tune` against a full campaign of the same variants: its winner, and the time that it takes."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.campaigns import SuiteSetup, print_table, print_targets, target

# The limit and the single pass keep the full campaign to minutes. Both make it shorter than by
# default, and so make the comparison harder for `tune`.
FULL = "--scopes=prepared --modes=persistent --timeout=10 --passes=1"


def timed(setup: SuiteSetup, name: str, *arguments: str | Path) -> tuple[float, str]:
    """The seconds and the output of a command. What the folder already has is not run again."""
    record = setup.folder / f"{name}.json"
    if not record.exists():
        command = [
            setup.bin / "solverscope",
            *arguments,
            "--no-inputs",
            "--output",
            setup.folder / name,
        ]
        start = time.perf_counter()
        run = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=sys.stderr, text=True, check=False
        )
        record.write_text(json.dumps([time.perf_counter() - start, run.stdout]))
    seconds, output = json.loads(record.read_text())
    return seconds, output


def measure(setup: SuiteSetup) -> None:
    lines: list[list[object]] = []
    losses, shares = [], []
    for matrix, rhs in setup.systems():
        name = matrix.stem
        seconds, output = timed(setup, f"{name}-tune", "tune", matrix, "--rhs", rhs, "--json")
        tuning = json.loads(output)
        variants = [f"--variant={row['spec']}" for row in tuning["rows"]]
        full_seconds, _ = timed(
            setup, f"{name}-full", "run", "--cases", matrix, "--rhs", rhs, *FULL.split(), *variants
        )
        rows = setup.table(f"{name}-full", "break-even")
        totals = {row["candidate"]: row["total_ms"] for row in rows}
        best = min(totals, key=totals.__getitem__)
        losses.append(totals[tuning["winner"]] / totals[best])
        shares.append(seconds / full_seconds)
        lines.append(
            [
                name,
                len(variants),
                tuning["winner"],
                best,
                totals[best],
                losses[-1],
                seconds,
                full_seconds,
            ]
        )
    print_table(
        "System|Variants|Winner|Best of the full campaign|Its total (ms)"
        "|Winner/best|`tune` (s)|Full campaign (s)",
        lines,
    )
    print_targets(
        [
            target("The winner over the best, worst system", max(losses), 1.1),
            target("The time of `tune` over the full campaign's, worst system", max(shares), 0.333),
        ]
    )
