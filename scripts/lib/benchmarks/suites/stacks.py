"""What `--stacks` adds to a ResNet step, beside torch.profiler's `with_stack`."""

from __future__ import annotations

import sys
from pathlib import Path
from statistics import median

from benchmarks.campaigns import SuiteSetup, print_table, print_targets, target
from benchmarks.loops import capturing, finish, start, stats, take_turns

PROCESSES = 3
ROUNDS = 6
UNTRACED, STACKS, PROFILER = "Untraced", "Capture with `--stacks`", "torch.profiler, `with_stack`"


def measure(setup: SuiteSetup) -> None:
    loop: list[str | Path] = [sys.executable, Path(__file__).parents[1] / "resnet_loop.py"]
    loops = [
        kind
        for i in range(PROCESSES)
        for kind in [
            (UNTRACED, start(*loop, "plain")),
            ("Capture", start(*capturing(setup, f"plain-{i}"), *loop, "plain")),
            (STACKS, start(*capturing(setup, f"stacks-{i}", "--stacks"), *loop, "plain")),
            (PROFILER, start(*loop, "profiled")),
        ]
    ]
    medians = take_turns(loops, ROUNDS)
    for kind, process in loops:
        if kind == PROFILER:
            process.kill()  # It would spend minutes on its events, which is not timed.
            process.wait()
        else:
            finish(process)
    if not all(stats(setup, f"stacks-{i}")["health"]["healthy"] for i in range(PROCESSES)):
        raise SystemExit("a capture is unhealthy, so its cost says nothing")
    times = {kind: median(values) for kind, values in medians.items()}
    print_table(
        "ResNet-50 step|Median (ms)|Fastest process|Slowest|Over untraced",
        [[k, times[k], min(v), max(v), times[k] / times[UNTRACED]] for k, v in medians.items()],
    )
    print_targets(
        [
            target("`--stacks` over untraced", times[STACKS] / times[UNTRACED], 1.5),
            target("`--stacks` over `with_stack`", times[STACKS] / times[PROFILER], 1),
        ]
    )
