"""Our CPU solver on one thread beside hypre, PETSc, PyAMG and CHOLMOD, on --matrices.

Each variant gets one short run by itself. The fastest iterative peer then runs side by side with
our fastest variant. Where our multigrid does not coarsen a system, only Jacobi is compared.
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

OPTIONS = "--scopes prepared --passes 1 --warmups 0"
OURS = {"jacobi": "native,preconditioner=jacobi", "amg": "native,preconditioner=amg"}
PEERS = {
    "petsc-jacobi": "petsc,preconditioner=jacobi",
    "hypre-default": "hypre",
    "hypre-aggressive": "hypre,aggressive-levels=1",
    "petsc-gamg": "petsc",
    "petsc-icc": "petsc,preconditioner=icc",
    "petsc-icc-1": "petsc,preconditioner=icc,fill-levels=1",
    "pyamg-aggregation": "pyamg",
    "pyamg-ruge-stuben": "pyamg,preconditioner=ruge-stuben",
}
VARIANTS = OURS | PEERS | {"direct": "cholmod"}


def rows_of(setup: SuiteSetup, system: System, names: list[str], options: str) -> dict[str, Row]:
    variants = " ".join(f"--variant {name}={VARIANTS[name]}" for name in names)
    rows = setup.medians(
        "+".join([system[0].stem, *names]), system, f"{OPTIONS} {options} {variants}"
    )
    return {row["candidate"]: row for row in rows}


def fastest(rows: dict[str, Row], among: dict[str, str]) -> str:
    passed = [name for name in among if rows[name]["gate_passed"]]
    return min(passed, key=lambda name: total_ms(rows[name]))


def measure(setup: SuiteSetup) -> None:
    lines: list[list[object]] = []
    totals, targets = [], []
    for system in setup.systems():
        name = system[0].stem
        rows = rows_of(setup, system, ["jacobi", "petsc-jacobi"], "--rounds 2")
        ratio = rows["jacobi"]["median_ms"] / rows["petsc-jacobi"]["median_ms"]
        targets.append(target(f"The solve with Jacobi over PETSc's, on {name}", ratio, 0.75))
        if len(setup.solve_with_amg(system)["hierarchy"]["levels"]) > 1:
            for variant in [variant for variant in VARIANTS if variant not in rows]:
                rows |= rows_of(setup, system, [variant], "--rounds 1 --timeout 8")
            ours, peer = fastest(rows, OURS), fastest(rows, PEERS)
            if (ours, peer) != ("jacobi", "petsc-jacobi"):
                rows |= rows_of(setup, system, [ours, peer], "--rounds 6")
            totals.append(total_ms(rows[ours]) / total_ms(rows[peer]))
            targets.append(target(f"Set-up and solve on {name}", totals[-1], 1, f" ({peer})"))
        lines += [[name, variant, phases_text(row)] for variant, row in rows.items()]
    print_table("System|Variant|Set-up + solve in ms (iterations)", lines)
    mean = target("Set-up and solve: geometric mean", geometric_mean(totals), 0.7)
    print_targets([*targets, mean])
