"""Each library's times in a campaign, beside those of a plain program that calls it alike."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.campaigns import Row, SuiteSetup, print_table, print_targets, target

PEERS = ["petsc", "hypre", "cholmod", "pyamg"]
TURNS = 3
TIMEOUT_SECONDS = 10
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS"], "1")


def plain_times(setup: SuiteSetup, peer: str, files: tuple[Path, Path], cpu: int) -> Row:
    program = [setup.bin / f"tests/programs/plain_{peer}"]
    if peer == "pyamg":
        program = [Path(sys.executable), Path(__file__).parents[1] / "plain_pyamg.py"]
    command: list[str | Path] = ["taskset", "-c", str(cpu), *program, *files]
    run = subprocess.run(command, env=os.environ | ONE_THREAD, capture_output=True, check=True)
    times: Row = json.loads(run.stdout)
    return times


def campaign_row(
    setup: SuiteSetup, peer: str, files: tuple[Path, Path], cpu: int, turn: int
) -> Row:
    options = f"--candidates={peer} --scopes=prepared --passes=1 --rounds=3 --warmups=0"
    options += f" --timeout={TIMEOUT_SECONDS} --cpu={cpu} --progress=none"
    return setup.medians(f"{files[0].stem}-{peer}-{turn}", files, options)[0]


def measure(setup: SuiteSetup) -> None:
    """The two take turns, and each figure is the best of the turns' medians."""
    cpu = max(os.sched_getaffinity(0))
    lines: list[list[object]] = []
    deviations = []
    for files in setup.systems():
        for peer in PEERS:
            ours, plain = [], []
            for turn in range(TURNS):
                ours.append(campaign_row(setup, peer, files, cpu, turn))
                if not ours[-1]["gate_passed"]:
                    lines.append([files[0].stem, peer, ours[-1]["problem"], *"–" * 7])
                    break
                plain.append(plain_times(setup, peer, files, cpu))
            else:
                here = [min(row[key] for row in ours) for key in ("setup_ms", "median_ms")]
                alone = [min(median(run[key]) for run in plain) for key in ("setup_ms", "solve_ms")]
                ratios = [here[0] / alone[0], here[1] / alone[1]]
                deviations += [abs(ratio - 1) for ratio in ratios]
                steps = f"{ours[0]['iterations'] or '–'}, {plain[0]['iterations'] or '–'}"
                lines.append(
                    [files[0].stem, peer, steps, *here, *alone, *ratios, ours[0]["peak_mb"]]
                )
    print_table(
        "System|Peer|Iterations here, alone|Set-up (ms)|Solve (ms)|Set-up alone|Solve alone"
        "|Set-up ratio|Solve ratio|Peak (MB)",
        lines,
    )
    print_targets([target("The largest deviation from the plain program", max(deviations), 0.1)])
