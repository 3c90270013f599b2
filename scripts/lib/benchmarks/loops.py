"""Runs programs that time a loop whenever they get a line on stdin, in turns."""

from __future__ import annotations

import subprocess
from pathlib import Path
from statistics import median

from benchmarks.campaigns import Row, SuiteSetup, output_of

Process = subprocess.Popen[str]


def start(*command: str | Path) -> Process:
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def next_line(process: Process, ask: bool = False) -> str:
    assert process.stdin and process.stdout
    if ask:
        print(file=process.stdin, flush=True)
    line: str = process.stdout.readline()
    if not line:
        raise SystemExit(f"{process.args!r} ended early")
    return line


def finish(process: Process) -> None:
    process.communicate()
    if process.returncode != 0:
        raise SystemExit(f"{process.args!r} failed")


def capturing(setup: SuiteSetup, name: str, *options: str) -> list[str | Path]:
    output = f"--output={setup.folder / name}.sstrace"
    return [setup.bin / "solverscope", "trace", "capture", output, "--overwrite", *options, "--"]


def stats(setup: SuiteSetup, name: str) -> Row:
    trace = setup.folder / f"{name}.sstrace"
    found: Row = output_of(setup.bin / "solverscope", "trace", "stats", trace, "--json")
    return found


def take_turns(loops: list[tuple[str, Process]], rounds: int) -> dict[str, list[float]]:
    """The process medians of each kind."""
    samples: dict[Process, list[float]] = {process: [] for _, process in loops}
    processes = list(samples)
    for process in processes:
        next_line(process)
    for turn in range(rounds):
        first = turn % len(processes)
        for process in processes[first:] + processes[:first]:
            samples[process].append(float(next_line(process, ask=True)))
    medians: dict[str, list[float]] = {}
    for kind, process in loops:
        medians.setdefault(kind, []).append(median(samples[process]))
    return medians
