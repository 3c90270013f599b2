"""Whether the bisection recipe and `trend` find the one of 16 commits that added 20% of work."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from benchmarks.campaigns import SuiteSetup, output_of, print_table

COMMITS = 16
CULPRIT = 11
STEP_SCRIPT = Path(__file__).parents[4] / "resources/examples/bisect-step.sh"
GIT = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.org"]


class Repository:
    """Each commit changes the program `bench`, and from `culprit` on it does more work."""

    def __init__(self, setup: SuiteSetup, name: str, culprit: int | None) -> None:
        self.folder = (setup.folder / name / "repository").resolve()
        self.folder.mkdir(parents=True)
        self.environment = os.environ | {"PATH": f"{setup.bin.resolve()}:{os.environ['PATH']}"}
        self.run(*GIT, "init")
        self.commits = []
        for i in range(COMMITS):
            loops = 1_200_000 if culprit is not None and i >= culprit else 1_000_000
            program = (
                f"# Commit {i}\nBEGIN {{ for (i = 0; i < {loops}; i++) sum += i; print sum }}\n"
            )
            (self.folder / "bench").write_text(program)
            (self.folder.parent / f"bench-{i}").write_text(program)
            self.run(*GIT, "add", "bench")
            self.run(*GIT, "commit", "--no-gpg-sign", "-m", f"Commit {i}")
            self.commits.append(self.run(*GIT, "rev-parse", "--short", "HEAD"))

    def run(self, *command: str) -> str:
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        ).stdout.strip()

    def bisect(self) -> list[int]:
        self.run(*GIT, "bisect", "start", self.commits[-1], self.commits[0])
        commands = ["awk -f ../bench-0", "awk -f bench", "--max-regression=0.1"]
        self.run(*GIT, "bisect", "run", "sh", str(STEP_SCRIPT), *commands)
        return [self.commits.index(self.run(*GIT, "rev-parse", "--short", "refs/bisect/bad"))]

    def trend(self, setup: SuiteSetup, against: str) -> list[int]:
        """Each commit is measured against the first one, or against its parent."""
        for i, commit in enumerate(self.commits):
            baseline = 0 if against == "first" else max(i - 1, 0)
            sides = [
                f"--baseline-command=awk -f ../bench-{baseline}",
                f"--current-command=awk -f ../bench-{i}",
            ]
            self.run(
                "solverscope",
                "ab",
                *sides,
                f"--label=commit={commit}",
                f"--output=../{against}/{commit}",
            )
        found = output_of(
            setup.bin / "solverscope", "trend", self.folder.parent / against, "--json"
        )
        return [self.commits.index(change["labels"]["commit"]) for change in found["changes"]]


def measure(setup: SuiteSetup) -> None:
    changed, unchanged = Repository(setup, "changed", CULPRIT), Repository(setup, "unchanged", None)
    results = [("git bisect run", [CULPRIT], changed.bisect())]
    for against in ("first", "parent"):
        results += [
            (f"trend, against the {against}", [CULPRIT], changed.trend(setup, against)),
            (f"trend, against the {against}", [], unchanged.trend(setup, against)),
        ]
    print_table(
        "Method|Planted at|Found at|Right",
        [
            [name, planted, found, "yes" if found == planted else "NO"]
            for name, planted, found in results
        ],
    )
