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
    cases = [{"matrix": str(a), "rhs": str(b)} for a, b in setup.systems()]
    plan = setup.folder / "plan.json"
    plan.write_text(json.dumps({"format": "solverscope-plan", "version": 1, "cases": cases}))
    ratios = setup.run("systems", OPTIONS, plan=plan)
    sizes = {case["case"]: (case["n"], case["nnz"]) for case in setup.table("systems", "cases")}
    keys = ("work", "native_ms", "reference_ms", "ratio")
    setups = {
        (row["case"], row["candidate"]): row["setup_ms"]
        for row in setup.table("systems", "medians")
    }
    print_table(
        "System|Unknowns|Entries|Work|Ours (ms)|`torch-graph` (ms)|Ratio"
        "|Our set-up (ms)|Its set-up (ms)",
        [
            [
                row["case"],
                *sizes[row["case"]],
                *(row[key] for key in keys),
                *(setups[row["case"], row[side]] for side in ("candidate", "reference")),
            ]
            for row in ratios
        ],
    )
