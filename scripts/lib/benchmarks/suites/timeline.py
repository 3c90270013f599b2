"""Frames of the timeline at 10 million events, and the window's actions at 50 million.

--size is the number of millions for the actions.
"""

from __future__ import annotations

import subprocess
from statistics import median, quantiles

from benchmarks.campaigns import SuiteSetup, output_of, print_table, print_targets, target

HEADER = (
    "Zoom|Large: in view (ms)|Large: frame (ms)|Large: 95th percentile (ms)"
    "|Small, same zoom (ms)|Small, same time in view (ms)|Worse ratio"
)


def window_targets(setup: SuiteSetup) -> list[list[object]]:
    program, file = setup.bin / "tests/programs/window_actions", setup.folder / "large.sstrace"
    subprocess.run([program, file, str(10**6 * (setup.size or 50))], check=True)
    result = output_of(program, file)
    actions = {each["name"]: each for each in result["actions"]}
    print_table(
        "Action|Until it is done (ms)|Longest block of the window (ms)|Peak memory so far (GB)",
        [[name, each["ms"], each["blocked_ms"], each["peak_gb"]] for name, each in actions.items()],
    )
    events = f"{result['events']:,} events"
    blocked = max(each["blocked_ms"] for each in actions.values())
    return [
        target(f"{events}: longest block (ms)", blocked, 100),
        target(f"{events}: peak memory of opening (GB)", actions["Open"]["peak_gb"], 4),
    ]


def measure(setup: SuiteSetup) -> None:
    program = setup.bin / "tests/programs/timeline_frames"
    if not program.exists():
        raise SystemExit("this suite needs a build with Qt")
    targets = []
    for scale in (1, 2):
        result = output_of("env", f"QT_SCALE_FACTOR={scale}", program)
        size = "×".join(map(str, result["pixels"]))
        for run in result["runs"]:
            setting = f"{size} pixels" + (", during a search" if run["search"] else "")
            print(
                f"\n{setting}: {result['large_events']:,} events, indexed in "
                f"{result['index_ms']:.0f} ms, against {result['small_events']:,}."
            )
            lines = []
            for zoom in run["zooms"]:
                large = median(zoom["large_ms"])
                slow = quantiles(zoom["large_ms"], n=20)[-1]
                small = [median(zoom[f"small_same_{what}_ms"]) for what in ("share", "length")]
                in_view = zoom["length_ns"] / 1e6
                lines.append([zoom["zoom"], in_view, large, slow, *small, large / min(small)])
            print_table(HEADER, lines)
            targets += [
                target(f"{setting}: large/small, worst zoom", max(row[-1] for row in lines), 3),
                target(f"{setting}: frame (ms), worst zoom", max(row[3] for row in lines), 16.7),
            ]
    print_targets(targets + window_targets(setup))
