"""Our multigrid on the GPU beside hypre's, on each system of --matrices that it coarsens.

hypre runs with its defaults and with each other setting that could suit the system, and counts with
its fastest.
"""

from __future__ import annotations

from statistics import geometric_mean

from benchmarks.campaigns import (
    Row,
    SuiteSetup,
    System,
    phases_text,
    print_table,
    print_targets,
    target,
    total_ms,
)

OPTIONS = "--scopes prepared --passes 1 --rounds 5 --warmups 1"
HYPRE_SETTINGS = ["aggressive-levels=1", "threshold=0.5"]


def rows_of(setup: SuiteSetup, system: System, block_size: int) -> dict[str, Row]:
    settings = HYPRE_SETTINGS + [f"block-size={block_size}"] * (block_size > 1)
    variants = ["amg=cuda-native,preconditioner=amg", "hypre-default=hypre-cuda"]
    variants += [f"hypre-{text.replace('=', '-')}=hypre-cuda,{text}" for text in settings]
    graph = "--modes graph " + " ".join(f"--variant {variant}" for variant in variants)
    persistent = "--modes persistent --variant jacobi=cuda-native,preconditioner=jacobi"
    name = system[0].stem
    rows = setup.medians(name, system, f"{OPTIONS} {graph}")
    rows += setup.medians(f"{name}-jacobi", system, f"{OPTIONS} {persistent}")
    return {row["candidate"]: row for row in rows}


def measure(setup: SuiteSetup) -> None:
    lines: list[list[object]] = []
    solves, totals = [], {}
    for system in setup.systems():
        hierarchy = setup.solve_with_amg(system, "--candidate=cuda-native")["hierarchy"]
        if len(hierarchy["levels"]) == 1:
            continue
        rows = rows_of(setup, system, hierarchy["block_size"])
        name, ours = system[0].stem, [rows["amg"], rows["jacobi"]]
        peers = [row for row in rows.values() if row not in ours and row["gate_passed"]]
        if not peers or not all(row["gate_passed"] for row in ours):
            raise SystemExit(
                f"on {name}, our solver or all of hypre-cuda's variants have no result"
            )
        lines += [[name, variant, phases_text(row)] for variant, row in rows.items()]
        solves.append(rows["amg"]["median_ms"] / min(row["median_ms"] for row in peers))
        totals[name] = min(map(total_ms, ours)) / min(map(total_ms, peers))
    print_table("System|Variant|Set-up + solve in ms (iterations)", lines)
    print_targets(
        [
            target("The solve with `amg`: geometric mean", geometric_mean(solves), 0.6),
            *(target(f"Set-up and solve on {name}", ratio, 1) for name, ratio in totals.items()),
            target("Set-up and solve: geometric mean", geometric_mean(totals.values()), 0.6),
        ]
    )
