"""Our CPU solver on one thread beside hypre, PETSc, PyAMG and CHOLMOD, on each system of --matrices.

Where our multigrid does not coarsen a system, only Jacobi is compared.
"""

from __future__ import annotations

from statistics import geometric_mean

from benchmarks.campaigns import (
    SuiteSetup,
    phases_text,
    print_table,
    print_targets,
    target,
    total_ms,
)

OPTIONS = "--scopes prepared --passes 1 --rounds 3 --warmups 0 --timeout 12"
WITH_JACOBI = ["jacobi=native,preconditioner=jacobi", "petsc-jacobi=petsc,preconditioner=jacobi"]
OTHERS = [
    "amg=native,preconditioner=amg",
    "hypre-default=hypre",
    "hypre-aggressive=hypre,aggressive-levels=1",
    "petsc-gamg=petsc",
    "petsc-icc=petsc,preconditioner=icc",
    "petsc-icc-1=petsc,preconditioner=icc,fill-levels=1",
    "pyamg-aggregation=pyamg",
    "pyamg-ruge-stuben=pyamg,preconditioner=ruge-stuben",
    "direct=cholmod",
]


def measure(setup: SuiteSetup) -> None:
    lines: list[list[object]] = []
    totals, targets = [], []
    for system in setup.systems():
        name = system[0].stem
        coarsens = len(setup.solve_with_amg(system)["hierarchy"]["levels"]) > 1
        variants = " ".join(f"--variant {text}" for text in WITH_JACOBI + OTHERS * coarsens)
        rows = setup.medians(name, system, f"{OPTIONS} {variants}")
        lines += [[name, row["candidate"], phases_text(row)] for row in rows]
        passed = {row["candidate"]: row for row in rows if row["gate_passed"]}
        ratio = passed["jacobi"]["median_ms"] / passed["petsc-jacobi"]["median_ms"]
        targets.append(target(f"The solve with Jacobi over PETSc's, on {name}", ratio, 0.75))
        if coarsens:
            passed.pop("direct", None)
            ours = min(total_ms(passed.pop(variant)) for variant in ("amg", "jacobi"))
            peer = min(passed.values(), key=total_ms)
            totals.append(ours / total_ms(peer))
            note = f" ({peer['candidate']})"
            targets.append(target(f"Set-up and solve on {name}", totals[-1], 1, note))
    print_table("System|Variant|Set-up + solve in ms (iterations)", lines)
    mean = target("Set-up and solve: geometric mean", geometric_mean(totals), 0.7)
    print_targets([*targets, mean])
