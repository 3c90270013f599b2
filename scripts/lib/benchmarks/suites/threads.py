"""What our CPU multigrid gains from threads on each system of --matrices, beside a memory copy.

--size is the number of threads, and by default that of the CPUs.
"""

from __future__ import annotations

import os

from benchmarks.campaigns import SuiteSetup, print_table

OPTIONS = "--candidates native --preconditioners amg --scopes prepared --passes 1 --rounds 5"


def measure(setup: SuiteSetup) -> None:
    threads = setup.size or len(os.sched_getaffinity(0))
    lines: list[list[object]] = []
    for system in setup.systems():
        rows = []
        for count in (1, threads):
            name = f"{system[0].stem}-{count}"
            row = setup.medians(name, system, f"{OPTIONS} --warmups 0 --threads {count}")[0]
            if not row["gate_passed"]:
                raise SystemExit(f"{name} failed its gate")
            rows.append(row | setup.table(name, "throughput")[0])
        one, many = rows
        for title, key in (("Set-up (ms)", "setup_ms"), ("Solve (ms)", "median_ms")):
            lines.append([system[0].stem, title, one[key], many[key], one[key] / many[key]])
        slow, fast = one["copy_gb_per_s"], many["copy_gb_per_s"]
        lines.append([system[0].stem, "Memory copy (GB/s)", slow, fast, fast / slow])
    print_table(f"System|Work|1 thread|{threads} threads|Speed-up", lines)
