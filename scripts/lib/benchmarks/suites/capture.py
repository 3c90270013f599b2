"""What a capture costs: time beside torch.profiler, and records and memory in a long run."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from statistics import median

from benchmarks.campaigns import Row, SuiteSetup, output_of, print_table, print_targets, target
from benchmarks.loops import Process, capturing, finish, next_line, start, stats, take_turns

EVENTS = 10_000_000
PROCESSES = 5
ROUNDS = 30
COUNTS = ["launch", "graph_launch", "kernels"]


def start_loops(setup: SuiteSetup) -> list[tuple[str, Process]]:
    """Starts several processes of each kind, because their times differ considerably."""
    script = Path(__file__).parents[1] / "torch_loop.py"
    loop: list[str | Path] = [sys.executable, script, setup.bin.parent / "lib/solverscope/python"]
    return [
        kind
        for i in range(PROCESSES)
        for kind in [
            ("Untraced", start(*loop, "plain")),
            ("torch.profiler", start(*loop, "profiled")),
            ("Capture", start(*capturing(setup, f"loop-{i}"), *loop, "plain")),
        ]
    ]


def saved(setup: SuiteSetup, name: str, figures: Row) -> None:
    (setup.folder / f"{name}.json").write_text(json.dumps(figures))


def run(setup: SuiteSetup) -> None:
    """PyTorch starts during the flood, and its loops run after it."""
    program = setup.bin / "tests/programs/event_flood"
    flood = start(*capturing(setup, "flood"), program, str(EVENTS))
    loops = start_loops(setup)
    # A shorter plain run can only make the collector's share of memory look larger.
    plain = output_of(program, str(EVENTS // 100))
    traced = json.loads(next_line(flood))
    saved(setup, "flood", {"plain": plain, "traced": traced})
    finish(flood)
    medians = take_turns(loops, ROUNDS)
    for _, process in loops:
        finish(process)
    saved(setup, "loops", medians)


def measure(setup: SuiteSetup) -> None:
    if not (setup.folder / "loops.json").exists():
        run(setup)
    samples = json.loads((setup.folder / "loops.json").read_text())
    plain, traced = json.loads((setup.folder / "flood.json").read_text()).values()
    flood = stats(setup, "flood")
    if not all(stats(setup, f"loop-{i}")["health"]["healthy"] for i in range(PROCESSES)):
        raise SystemExit("a loop's capture is unhealthy, so its cost says nothing")

    added = {name: median(times) - median(samples["Untraced"]) for name, times in samples.items()}
    lost = sum(abs(traced[count] - flood["counts"][count]) for count in COUNTS)
    healthy = flood["health"]["healthy"]
    megabytes = (traced["peak_kib"] - plain["peak_kib"]) * 1024 / 1e6
    work = f"{traced['events']:,} events in {traced['seconds']:.1f} s"
    print_targets(
        [
            target(
                "Time added to the `torch-cuda` loop, over what torch.profiler adds",
                added["Capture"] / added["torch.profiler"],
                0.5,
            ),
            [
                f"{work}: records lost",
                "0",
                f"{lost}{'' if healthy else ', unhealthy'}",
                "yes" if healthy and lost == 0 else "NO",
            ],
            target(f"{work}: MB added to the process", megabytes, 256),
        ]
    )
    print_table(
        "`torch-cuda` loop|Median (µs an iteration)|Fastest process|Slowest|Added",
        [[name, median(t), min(t), max(t), added[name]] for name, t in samples.items()],
    )
