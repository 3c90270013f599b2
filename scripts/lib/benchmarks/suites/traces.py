"""Reading a PyTorch trace against Python's json.load, and our own file against both."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.campaigns import Row, SuiteSetup, print_table, print_targets, target
from benchmarks.pytorch_trace import Written, write_pytorch_trace

RUNS = 5
RANKS = 64
DEFAULT_MEGABYTES = 500

# The script times itself, so that starting Python and freeing the result are not counted.
JSON_LOAD = """
import json, os, sys, time
start, cpu = time.perf_counter(), time.process_time()
with open(sys.argv[1], "rb") as file:
    trace = json.load(file)
times = {"seconds": time.perf_counter() - start, "cpu_seconds": time.process_time() - cpu}
print(json.dumps(times), flush=True)
os._exit(0)
"""


def run_once(command: list[str | Path]) -> Row:
    """The cost of the whole process, updated with the JSON that it prints."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode != 0:
        raise SystemExit(f"{command[0]} failed on {command[-1]}")
    cost = {"seconds": seconds, "cpu_seconds": usage.ru_utime + usage.ru_stime}
    return {**cost, "peak_bytes": 1024 * usage.ru_maxrss, **json.loads(output)}


def run_in_turn(commands: dict[str, list[str | Path]]) -> dict[str, Row]:
    """Medians, with the commands interleaved so that drift reaches all alike."""
    rounds = [{name: run_once(command) for name, command in commands.items()} for _ in range(RUNS)]
    costs = ("seconds", "cpu_seconds", "peak_bytes")
    return {
        name: rounds[0][name] | {key: median(run[name][key] for run in rounds) for key in costs}
        for name in commands
    }


def require_counts(stats: Row, written: Written) -> None:
    counts = stats["counts"]
    found = (counts["kernels"], counts["launch"], counts["gpu_memcpy"])
    if found != (written.kernels, written.kernels, written.copies):
        raise SystemExit(f"trace stats counted {counts}, but the file holds {written}")


def memory_of_ranks(setup: SuiteSetup, file: Path) -> float:
    """The peak memory of `trace ranks` on many links to the file."""
    with tempfile.TemporaryDirectory(dir=setup.folder) as folder:
        for rank in range(RANKS):
            os.link(file, f"{folder}/{rank}.json")
        cost = run_once([setup.bin / "solverscope", "trace", "ranks", "--json", folder])
    if len(cost["ranks"]) != RANKS or not cost["collectives"]:
        raise SystemExit("trace ranks did not compare all the ranks")
    return float(cost["peak_bytes"])


def measure(setup: SuiteSetup) -> None:
    size = 10**6 * (setup.size or DEFAULT_MEGABYTES)
    solverscope, opener = setup.bin / "solverscope", setup.bin / "tests/programs/open_trace"
    large, small = setup.folder / "large.json", setup.folder / "tenth.json"
    written = {
        large: write_pytorch_trace(large, size),
        small: write_pytorch_trace(small, size // 10),
    }
    own, own_small = large.with_suffix(".sstrace"), small.with_suffix(".sstrace")
    exported = setup.folder / "exported.json"
    for source, kind, output in (
        (large, "sstrace", own),
        (small, "sstrace", own_small),
        (large, "chrome", exported),
    ):
        export = ["trace", "export", str(source), "--format", kind, "--output", str(output)]
        subprocess.run([solverscope, *export], check=True)
        written[output] = written[source]

    stats: list[str | Path] = [solverscope, "trace", "stats", "--json"]
    commands: dict[str, list[str | Path]] = {
        "Python's `json.load`": [sys.executable, "-c", JSON_LOAD, large],
        "`trace stats`, PyTorch JSON": [*stats, large],
        "`trace stats`, PyTorch JSON, a tenth": [*stats, small],
        "`trace stats`, our file": [*stats, own],
        "`trace stats`, our file, a tenth": [*stats, own_small],
        "Opening PyTorch JSON": [opener, large],
        "Opening our Chrome export": [opener, exported],
        "Opening our file": [opener, own],
    }
    costs = run_in_turn(commands)
    lines = []
    for name, cost in costs.items():
        file = Path(commands[name][-1])
        if "counts" in cost:
            require_counts(cost, written[file])
        megabytes = (file.stat().st_size / 1e6, cost["peak_bytes"] / 1e6)
        lines.append([name, megabytes[0], cost["seconds"], cost["cpu_seconds"], megabytes[1]])
    print_table("Work|File (MB)|Time (s)|CPU time (s)|Peak memory (MB)", lines)

    python, of_json, of_tenth, of_own, of_own_tenth, open_json, open_export, open_own = (
        costs.values()
    )
    events = open_own["events"]
    growth = written[large].kernels / written[small].kernels

    def share(ours: Row, theirs: Row, key: str = "seconds") -> float:
        return float(ours[key] / theirs[key])

    print_targets(
        [
            target("`trace stats` / `json.load`, time", share(of_json, python), 0.1),
            target("The same, peak memory", share(of_json, python, "peak_bytes"), 0.25),
            target(f"Our file, bytes for each of {events} events", own.stat().st_size / events, 16),
            target("The same, in memory", open_own["held_bytes"] / events, 64),
            target("Opening our file / PyTorch JSON", share(open_own, open_json), 0.2),
            target("Opening our file / our Chrome export", share(open_own, open_export), 0.2),
            target(
                f"Peak memory of {RANKS} ranks / `trace stats` of one",
                memory_of_ranks(setup, small) / of_tenth["peak_bytes"],
                2,
            ),
            target("Ten times the events, JSON", 10 / growth * share(of_json, of_tenth), 12),
            target("Ten times the events, our file", 10 / growth * share(of_own, of_own_tenth), 12),
        ]
    )
