"""The persistent CUDA solver beside PyTorch in a CUDA graph, on large systems from files.

It takes each NAME.mtx of --matrices that has a right-hand side NAME_b.npy.
"""

from __future__ import annotations

from benchmarks.campaigns import SuiteSetup, output_of, print_table, print_targets, target

OPTIONS = (
    "--candidates cuda-native,torch-graph --modes persistent --scopes prepared "
    "--preconditioners jacobi --rounds 4 --passes 1 --warmups 0 --no-inputs"
)


def measure(setup: SuiteSetup) -> None:
    systems = setup.systems()
    ratios = setup.run("systems", OPTIONS, plan=setup.plan_of("systems", systems))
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
    floors = setup.bin / "tests/programs/gpu_floors"
    print_table(
        "System|Our iteration (µs)|`torch-graph`'s (µs)|A bare pass over CSR with its gathers (µs)",
        [
            [
                row["case"],
                *(1e3 * row[key] / int(row["work"].split("/")[1]) for key in keys[1:3]),
                output_of(floors, matrix)["gather_us"],
            ]
            for row, (matrix, _) in zip(ratios, systems, strict=True)
        ],
    )
    print_targets(
        [target(f"{row['case']} over `torch-graph`", row["ratio"], 0.6) for row in ratios]
    )
