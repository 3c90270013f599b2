"""How often `ab` gives the right verdict, beside its fixed order and hyperfine on the same work.

--size is the number of trials on identical work. There are half as many on 10% more work.
"""

from __future__ import annotations

import json
import shlex
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from benchmarks.campaigns import Row, SuiteSetup, print_table, print_targets

COMMAND_SECONDS = 0.05
FIXED_ORDER = ["--order", "ABBABAABABBA"]
RUNS_A_SIDE = 24  # For hyperfine and the fixed order, on a command.
METHODS = {"command": ["paired", "fixed", "hyperfine"], "solver": ["paired", "fixed"]}

# It keeps a varying number of CPUs and their caches busy, in bursts of up to 0.4 s.
NEIGHBOUR = """
import random, time
block = bytearray(64 << 20)
while True:
    until = time.monotonic() + random.uniform(0.02, 0.4)
    while time.monotonic() < until:
        bytes(block)
    time.sleep(random.uniform(0, 0.3))
"""


@contextmanager
def neighbours(count: int) -> Iterator[None]:
    processes = [subprocess.Popen([sys.executable, "-c", NEIGHBOUR]) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


class Trials:
    def __init__(self, setup: SuiteSetup) -> None:
        self.setup = setup
        programs = setup.bin / "tests/programs"
        self.programs = {
            "command": [str(programs / "counted_sweeps")],
            "solver": [str(programs / "repeated_solves"), "worker"],
        }
        start = time.perf_counter()
        subprocess.run([*self.programs["command"], "200000"], check=True)
        sweeps = round(200_000 * COMMAND_SECONDS / (time.perf_counter() - start))
        self.counts = {"command": sweeps, "solver": 10}

    def sides(self, work: str, slower: bool) -> list[str]:
        count = self.counts[work]
        counts = [count, count * 11 // 10 if slower else count]
        return [shlex.join([*self.programs[work], str(count)]) for count in counts]

    def by_ab(self, work: str, sides: list[str], options: list[str]) -> str:
        a, b = sides
        if work == "command":
            options += [f"--baseline-command={a}", f"--current-command={b}"]
            options += [f"--rounds={RUNS_A_SIDE // 6}"] if "--order" in options else []
        else:
            options += [f"--baseline={a}", f"--current={b}", "--candidates=repeated"]
            options += ["--cases=poisson-24", "--scopes=api"]
        output = self.setup.folder / "trial"
        shutil.rmtree(output, ignore_errors=True)
        command = [str(self.setup.bin / "solverscope"), "ab", "--json", f"--output={output}"]
        run = subprocess.run([*command, *options], capture_output=True, check=False)
        return str(json.loads(run.stdout)["verdict"])

    def by_hyperfine(self, sides: list[str]) -> str:
        """It gives no verdict, so its ratio of the means is held against the budget."""
        output = self.setup.folder / "hyperfine.json"
        options = ["--shell=none", "--warmup=1", f"--runs={RUNS_A_SIDE}", f"--export-json={output}"]
        subprocess.run(["hyperfine", *options, *sides], capture_output=True, check=True)
        a, b = (result["mean"] for result in json.loads(output.read_text())["results"])
        return "regression" if b / a > 1.05 else "within 5%"

    def run(self, work: str, method: str, slower: bool, trial: int) -> Row:
        sides = self.sides(work, slower)
        start = time.perf_counter()
        if method == "hyperfine":
            verdict = self.by_hyperfine(sides)
        else:
            options = [f"--seed={trial}"] if method == "paired" else [*FIXED_ORDER]
            verdict = self.by_ab(work, sides, options)
        return {"verdict": verdict, "seconds": time.perf_counter() - start}


def results_of(trials: Trials, load: str, work: str, slower: bool) -> dict[str, list[Row]]:
    """The methods take turns. A later call continues from the saved trials."""
    file = trials.setup.folder / f"{load}-{work}-{'slower' if slower else 'identical'}.json"
    done: list[dict[str, Row]] = json.loads(file.read_text()) if file.exists() else []
    count = (trials.setup.size or 100) // (2 if slower else 1)
    with neighbours(2 if load == "busy" and len(done) < count else 0):
        for trial in range(len(done), count):
            # The peers take longer, so they run in every third trial.
            methods = METHODS[work] if trial % 3 == 0 else ["paired"]
            done.append({method: trials.run(work, method, slower, trial) for method in methods})
            file.write_text(json.dumps(done))
    return {method: [row[method] for row in done if method in row] for method in METHODS[work]}


def target_line(name: str, verdicts: Counter[str], load: str, slower: bool) -> list[object]:
    right, wrong = ("regression", "within 5%") if slower else ("within 5%", "regression")
    least, most = (0.9, 0.02) if slower else (0.85 if load == "busy" else 0.95, 0.01)
    total = verdicts.total()
    met = verdicts[right] >= least * total and verdicts[wrong] <= most * total
    return [
        name,
        f"≥ {least:.0%} {right}, ≤ {most:.0%} {wrong}",
        f"{verdicts[right]} and {verdicts[wrong]} of {total}",
        "yes" if met else "NO",
    ]


def measure(setup: SuiteSetup) -> None:
    if not shutil.which("hyperfine"):
        raise SystemExit("this suite needs hyperfine: run 'sudo apt install hyperfine'")
    trials = Trials(setup)
    lines: list[list[object]] = []
    targets = []
    for load in ("idle", "busy"):
        for work in METHODS:
            for slower in (False, True):
                name = [load, work, "10% more work" if slower else "identical"]
                for method, rows in results_of(trials, load, work, slower).items():
                    verdicts = Counter(row["verdict"] for row in rows)
                    kinds = ["faster", "within 5%", "inconclusive", "regression"]
                    seconds = [row["seconds"] for row in rows]
                    counts = [verdicts[kind] for kind in kinds]
                    lines.append([*name, method, len(rows), *counts, median(seconds), max(seconds)])
                    if method == "paired":
                        targets.append(target_line(", ".join(name), verdicts, load, slower))
    print_table(
        "Machine|Work|Truth|Method|Trials|Faster|Within 5%|Inconclusive|Regression"
        "|Median (s)|Longest (s)",
        lines,
    )
    print_targets(targets)
