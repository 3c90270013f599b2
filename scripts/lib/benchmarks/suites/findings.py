"""Whether the first finding is the fault that was planted in a PyTorch program."""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path

from benchmarks.campaigns import Row, SuiteSetup, output_of, print_table

SCRIPT = Path(__file__).parents[1] / "planted_faults.py"

# Without stacks or ranges, nothing in a capture says that the host's work is a data loader.
RIGHT_FINDINGS = {
    "loader": {"data_loader", "host_work"},
    "launches": {"launch_bound"},
    "item": {"host_round_trips"},
    "pageable": {"pageable_copies"},
    "allocation": {"repeated_allocation", "allocation"},
    "rank": {"straggler", "exposed_communication"},
    "tuned": set(),
}
RECORDERS = {"capture": [], "capture --stacks": ["--stacks"], "torch.profiler": None}
LARGEST_TUNED_PERCENT = 5


def record(setup: SuiteSetup, program: str, options: list[str] | None) -> Path:
    """Returns a folder with one trace, or with one for each rank."""
    folder = setup.folder / (program + ("-profiler" if options is None else "".join(options)))
    if not any(folder.glob("*")):
        folder.mkdir(exist_ok=True)
        command: list[str | Path] = [sys.executable, SCRIPT, program]
        if options is None:
            command.append(folder)
        else:
            options = [*options, f"--output={folder}/0.sstrace"]
            command = [setup.bin / "solverscope", "trace", "capture", *options, "--", *command]
        subprocess.run(command, stdout=sys.stderr, check=True)
    return folder


def is_faults_line(source: str, program: str) -> bool:
    found = re.search(rf"{SCRIPT.name}:(\d+)", source)
    lines = SCRIPT.read_text().splitlines()
    return found is not None and lines[int(found[1]) - 1].endswith(f"# Fault: {program}")


def measure(setup: SuiteSetup) -> None:
    trace: list[str | Path] = [setup.bin / "solverscope", "trace"]
    lines: list[list[object]] = []
    for program, codes in RIGHT_FINDINGS.items():
        for recorder, options in RECORDERS.items():
            folder = record(setup, program, options)
            stats: Row = output_of(*trace, "stats", min(folder.iterdir()), "--json")
            first = stats["findings"][0]
            percent = 100 * first["saving_us"] / stats["elapsed_us"]
            right = first["code"] in codes if codes else percent <= LARGEST_TUNED_PERCENT
            if options and codes:
                right &= is_faults_line(first["source"] or "", program)
            if program == "rank":
                right &= output_of(*trace, "ranks", folder, "--json")["straggler"] == 1
            found = [first["code"], percent, (first["place"] or "")[-70:]]
            lines.append([program, recorder, *found, "yes" if right else "NO"])
    print_table("Program|Recorded by|First finding|Saving (% of the trace)|Place|Right", lines)
