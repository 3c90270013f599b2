"""Frames of the timeline at 10 million events, against frames at 100,000."""

from __future__ import annotations

from statistics import median, quantiles

from benchmarks.campaigns import SuiteSetup, output_of, print_table, print_targets, target

HEADER = (
    "Zoom|Large: in view (ms)|Large: frame (ms)|Large: 95th percentile (ms)"
    "|Small, same zoom (ms)|Small, same time in view (ms)|Worse ratio"
)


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
    print_targets(targets)
