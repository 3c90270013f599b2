"""The SIMD solver on one thread against NumPy, PyTorch, SciPy and Eigen."""

from __future__ import annotations

from benchmarks.campaigns import SuiteSetup, print_table, print_targets, where, worst


def measure(setup: SuiteSetup) -> None:
    dense = setup.run("dense", "--preset cpu --rounds 6 --repetitions 1")
    sparse = setup.run(
        "sparse",
        "--cases poisson-64,poisson-128 --candidates native,eigen-cg,scipy-cg --scopes prepared "
        "--preconditioners none,jacobi --residual-refresh 0 --rounds 6",
        ["bcsstk14"],
    )
    borrowed = setup.run(
        "borrowed",
        "--cases poisson-64,poisson-128 --candidates native,eigen-cg --scopes api,session "
        "--preconditioners none,jacobi --residual-refresh 0 --rounds 6",
        ["bcsstk14"],
    )
    plain = where(dense, scope="prepared", preconditioner="none", reference="numpy")
    large = [row for row in plain if row["case"] in ("dense-1024", "dense-2048")]
    print_targets(
        [
            worst("The `cpu` preset over `numpy`", where(dense, reference="numpy"), 1),
            worst("The `cpu` preset over `torch`", where(dense, reference="torch"), 1),
            worst("dense-1024 and dense-2048 over `numpy`", large, 0.60),
            worst("Sparse rows over `eigen-cg`", where(sparse, reference="eigen-cg"), 0.70),
            worst("Sparse rows in `api` and `session` over `eigen-cg`", borrowed, 1),
            worst("Sparse rows over `scipy-cg`", where(sparse, reference="scipy-cg"), 0.50),
        ]
    )
    keys = ("case", "preconditioner", "work", "native_ms", "reference", "reference_ms", "ratio")
    shown = where(plain, fused=True) + where(sparse, reference="eigen-cg")
    print_table(
        "Case|Precond.|Work|Ours (ms)|Peer|Peer (ms)|Ratio",
        [[row[key] for key in keys] for row in shown],
    )
