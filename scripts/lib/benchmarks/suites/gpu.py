"""The persistent CUDA solver against PyTorch, JAX and CuPy, and against this GPU's floors."""

from __future__ import annotations

import json
from statistics import geometric_mean

from benchmarks.campaigns import (
    Row,
    SuiteSetup,
    output_of,
    print_table,
    print_targets,
    target,
    where,
    worst,
)

PERSISTENT = "--preset ladder --modes persistent"
BESIDE_TORCH = "--candidates cuda-native,torch-cuda,torch-graph"
BESIDE_PEERS = "--candidates cuda-native,torch-graph,jax-cg,cupy-cg"
BRIEF = "--rounds 6 --passes 1"
FILES = ["bcsstk14", "bcsstk18", "ani4", "1138_bus"]
# Half a register file: a larger matrix needs several multiprocessors, which must exchange data.
ONE_BLOCK_BYTES = 128 << 10


def read_floors(setup: SuiteSetup) -> Row:
    file = setup.folder / "floors.json"
    if not file.exists():
        file.write_text(json.dumps(output_of(setup.bin / "tests/programs/gpu_floors")))
    floors: Row = json.loads(file.read_text())
    return floors


def floor_us(row: Row, case: Row, floors: Row, copy_gb_per_s: float) -> float:
    """The larger of two bounds: the chain of dependent steps, and the bytes that have to move."""
    iterations, matvecs = map(int, row["work"].split("/"))
    matrix = case["nnz"] * (8 if case["format"] == "dense" else 12)
    exchange = floors["exchange_us"] if matrix > ONE_BLOCK_BYTES else 0
    chain = iterations * 2 * floors["block_sum_us"] + matvecs * exchange
    # Vectors stream only if the four of them cannot stay in a 50 MB cache.
    vectors = 80 * case["n"] * iterations if 32 * case["n"] > 50e6 else 0
    return float(floors["launch_us"] + max(chain, (matrix + vectors) / copy_gb_per_s / 1e3))


def detail(setup: SuiteSetup, name: str, rows: list[Row]) -> list[list[object]]:
    floors = read_floors(setup)
    copy = setup.table(name, "throughput")[0]["copy_gb_per_s"]
    cases = {case["case"]: case for case in setup.table(name, "cases")}
    lines = []
    for row in rows:
        ours, floor = 1e3 * row["native_ms"], floor_us(row, cases[row["case"]], floors, copy)
        work = [row["case"], row["preconditioner"], row["work"]]
        lines.append([*work, ours, 1e3 * row["reference_ms"], row["ratio"], floor, ours / floor])
    return lines


def over_fastest_peer(rows: list[Row]) -> list[Row]:
    """For each native row, its worst ratio."""
    ordered = sorted(rows, key=lambda row: row["ratio"])
    return list({(row["case"], row["preconditioner"]): row for row in ordered}.values())


def measure(setup: SuiteSetup) -> None:
    standard = setup.run("standard", f"{PERSISTENT} {BESIDE_TORCH} --rounds 6")
    large = setup.run("large", f"--preset large --modes persistent {BESIDE_TORCH}")
    files = []
    if setup.matrices:
        options = f"--scopes prepared --modes persistent --preconditioners jacobi {BESIDE_TORCH}"
        files = setup.run("files", f"{options} --rounds 6", FILES)
    scopes = setup.run(
        "scopes", f"{PERSISTENT} --candidates cuda-native,torch-cuda --scopes api,session {BRIEF}"
    )
    peers = setup.run("peers", f"{PERSISTENT} {BESIDE_PEERS} --residual-refresh 0 {BRIEF}")
    eager, graph = (where(standard, reference=name) for name in ("torch-cuda", "torch-graph"))
    print_table(
        "Standard rows over|Geometric mean|Worst",
        [
            [name, geometric_mean(row["ratio"] for row in rows), max(row["ratio"] for row in rows)]
            for name, rows in {
                "The fastest peer of each row, without restarts": over_fastest_peer(peers),
                "`jax-cg`, without restarts": where(peers, reference="jax-cg"),
                "`cupy-cg`, without restarts": where(peers, reference="cupy-cg"),
                "`torch-graph`": graph,
                "`torch-cuda`": eager,
            }.items()
        ],
    )
    mean = geometric_mean(row["ratio"] for row in eager)
    largest = where(large, case="poisson3d-160", reference="torch-cuda")
    print_targets(
        [
            target("Standard rows over `torch-cuda`: geometric mean", mean, 0.033),
            target(
                "Standard rows over `torch-graph`: geometric mean",
                geometric_mean(row["ratio"] for row in graph),
                0.08,
            ),
            worst("Standard rows over `torch-cuda`", eager, 0.10),
            worst("At refresh 0, over `jax-cg`", where(peers, reference="jax-cg"), 0.25),
            worst("At refresh 0, over `cupy-cg`", where(peers, reference="cupy-cg"), 0.25),
            worst("Real matrices over `torch-cuda`", where(files, reference="torch-cuda"), 0.08),
            worst("poisson3d-160 over `torch-cuda`", largest, 0.55),
            worst("`api` and `session` over `torch-cuda`", scopes, 1),
        ]
    )
    campaigns = {"standard": standard, "files": files, "large": large}
    print_table(
        "Case|Precond.|Work|Ours (µs)|`torch-graph` (µs)|Ratio|Floor (µs)|Ours/floor",
        [
            line
            for name, rows in campaigns.items()
            if rows
            for line in detail(setup, name, where(rows, reference="torch-graph"))
        ],
    )
    print(f"\nFloors: {read_floors(setup)}")
