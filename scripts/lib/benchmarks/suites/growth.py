"""How the iterations and the memory of our multigrid grow with a problem.

--matrices holds each problem at two sizes, as NAME-small and NAME-large, about ten times apart.
"""

from __future__ import annotations

from collections import defaultdict

from benchmarks.campaigns import Row, SuiteSetup, print_table, print_targets, target


def memory_over_matrix(solved: Row) -> float:
    kept = sum(level["bytes"] for level in solved["hierarchy"]["levels"])
    return float(kept / (12 * solved["nnz"] + 4 * solved["n"]))


def measure(setup: SuiteSetup) -> None:
    problems: dict[str, list[Row]] = defaultdict(list)
    for system in setup.systems():
        problems[system[0].stem.rpartition("-")[0]].append(setup.solve_with_amg(system))
    lines: list[list[object]] = []
    targets = []
    for name, sizes in problems.items():
        small, large = sorted(sizes, key=lambda solved: solved["n"])
        memory = max(map(memory_over_matrix, sizes))
        steps = [f"{small[key]} → {large[key]}" for key in ("n", "iterations")]
        lines.append([name, *steps, memory])
        targets.append(
            target(f"{name}: iterations", large["iterations"] / small["iterations"], 1.5)
        )
        targets.append(target(f"{name}: memory over the matrix's", memory, 4))
    print_table("Problem|Unknowns|Iterations|Memory over the matrix's", lines)
    print_targets(targets)
