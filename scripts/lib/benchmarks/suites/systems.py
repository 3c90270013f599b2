"""The persistent CUDA solver beside PyTorch in a CUDA graph, on large systems from files.

It takes each NAME.mtx of --matrices that has a right-hand side NAME_b.npy.
"""

from __future__ import annotations

import json

from benchmarks.campaigns import SuiteSetup, print_table

OPTIONS = (
    "--candidates cuda-native,torch-graph --modes persistent --scopes prepared "
    "--preconditioners jacobi --rounds 4 --warmups 1"
)


def measure(setup: SuiteSetup) -> None:
    sides = sorted(setup.matrices.resolve().glob("*_b.npy")) if setup.matrices else []
    if not sides:
        raise SystemExit("--matrices has to name a folder with NAME.mtx and NAME_b.npy")
    cases = [{"matrix": str(b).removesuffix("_b.npy") + ".mtx", "rhs": str(b)} for b in sides]
    plan = setup.folder / "plan.json"
    plan.write_text(json.dumps({"format": "solverscope-plan", "version": 1, "cases": cases}))
    ratios = setup.run("systems", OPTIONS, plan=plan)
    sizes = {case["case"]: (case["n"], case["nnz"]) for case in setup.table("systems", "cases")}
    keys = ("work", "native_ms", "reference_ms", "ratio")
    print_table(
        "System|Unknowns|Entries|Work|Ours (ms)|`torch-graph` (ms)|Ratio",
        [[row["case"], *sizes[row["case"]], *(row[key] for key in keys)] for row in ratios],
    )
