"""The persistent CUDA solver beside PyTorch in a CUDA graph, at sizes that nothing was tuned for.

With --matrices, it also takes each system of that folder. They should be one problem at many sizes.
"""

from __future__ import annotations

from benchmarks.campaigns import Row, SuiteSetup, print_table, print_targets, target, where, worst

OPTIONS = "--modes persistent --scopes prepared --passes 1 --rounds 4 --warmups 0 --no-inputs"
BESIDE_PEER = f"{OPTIONS} --candidates cuda-native,torch-graph"
COUNT = 12
# The last size of each kernel that holds a dense matrix, where the next takes over.
LAST_SIZES = [2048, 2304, 2560, 2816]


def spaced(first: float, last: float) -> list[int]:
    return [round(first * (last / first) ** (k / (COUNT - 1))) for k in range(COUNT)]


def cases(family: str, sizes: list[int]) -> str:
    return "--cases " + ",".join(f"{family}-{size}" for size in sizes)


def steepest_step(setup: SuiteSetup) -> list[object]:
    """The most that 10% more rows add to an iteration, where the kernels change and beyond."""
    around = [size for last in LAST_SIZES for size in (last * 10 // 11 + 2, last)]
    starts = [1500, *around, 3400, 3750, 4100, 4500, 5000, 5500, 6100]
    sizes = sorted({*starts, *(size * 11 // 10 for size in starts)})
    both = "--candidates cuda-native --preconditioners none,jacobi --repetitions 10"
    setup.run("steps", f"{OPTIONS} {both} {cases('dense', sizes)}")
    cost = {
        (row["case"], row["preconditioner"]): row["median_ms"] / row["matvecs"]
        for row in setup.table("steps", "medians")
    }
    step, size, name = max(
        (cost[f"dense-{size * 11 // 10}", name] / cost[f"dense-{size}", name], size, name)
        for size in starts
        for name in ("none", "jacobi")
    )
    return target("An iteration with 10% more dense rows", step, 1.6, f" (dense-{size}, {name})")


def measure(setup: SuiteSetup) -> None:
    jacobi = f"{BESIDE_PEER} --preconditioners jacobi"
    dense = cases("dense", spaced(1500, 16384))
    ratios: dict[str, list[Row]] = {
        "dense": setup.run("dense", f"{BESIDE_PEER} --preconditioners none,jacobi {dense}"),
        "poisson": setup.run("poisson", f"{jacobi} {cases('poisson', spaced(100, 2000))}"),
    }
    if setup.matrices:
        ratios["files"] = setup.run("files", jacobi, plan=setup.plan_of("files", setup.systems()))
    keys = ("case", "preconditioner", "work", "native_ms", "reference_ms", "ratio")
    print_table(
        "Case|Unknowns|Precond.|Work|Ours (ms)|`torch-graph` (ms)|Ratio",
        [
            [row["case"], case["n"], *(row[key] for key in keys[1:])]
            for name, rows in ratios.items()
            for case in sorted(setup.table(name, "cases"), key=lambda case: case["n"])
            for row in where(rows, case=case["case"])
        ],
    )
    targets = [worst(f"{name} over `torch-graph`", rows, 0.6) for name, rows in ratios.items()]
    print_targets([*targets, steepest_step(setup)])
