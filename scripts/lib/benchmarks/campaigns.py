"""Runs campaigns through the command line, and lays their ratios beside targets."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]
System = tuple[Path, Path]  # The files of A and b.


def output_of(*command: str | Path) -> Any:
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@dataclass(frozen=True)
class SuiteSetup:
    bin: Path
    folder: Path
    matrices: Path | None
    size: int | None = None

    def run(
        self, name: str, options: str, files: Iterable[str] = (), plan: Path | None = None
    ) -> list[Row]:
        """The campaign's ratios. A row that fails its gate stops the benchmark."""
        if not (self.folder / name).exists():
            cases = [f"--cases={self.matrices}/{file}.mtx" for file in files if self.matrices]
            cases += [f"--plan={plan}"] if plan else []
            command = [str(self.bin / "solverscope"), "run", *options.split(), *cases]
            output = f"--output={self.folder / name}"
            subprocess.run([*command, output], stdout=sys.stderr, check=True)
        if not all(row["gate_passed"] for row in self.table(name, "medians")):
            raise SystemExit(f"a row of {self.folder / name} failed its gate")
        return self.table(name, "ratios")

    def systems(self) -> list[System]:
        """Each NAME.mtx or NAME.npz of --matrices with a right-hand side NAME_b.npy."""
        sides = sorted(self.matrices.resolve().glob("*_b.npy")) if self.matrices else []
        if not sides:
            raise SystemExit("--matrices has to name a folder with NAME.mtx and NAME_b.npy")
        matrices = [Path(str(b).removesuffix("_b.npy") + ".mtx") for b in sides]
        return [
            (a if a.exists() else a.with_suffix(".npz"), b)
            for a, b in zip(matrices, sides, strict=True)
        ]

    def plan_of(self, name: str, systems: list[System]) -> Path:
        cases = [{"matrix": str(a), "rhs": str(b)} for a, b in systems]
        plan = self.folder / f"{name}.json"
        plan.write_text(json.dumps({"format": "solverscope-plan", "version": 1, "cases": cases}))
        return plan

    def medians(self, name: str, system: System, options: str) -> list[Row]:
        """The rows of a campaign on one system, in which a peer may fail or run out of time."""
        if not (self.folder / name).exists():
            files = [f"--cases={system[0]}", f"--rhs={system[1]}", f"--output={self.folder / name}"]
            command = [str(self.bin / "solverscope"), "run", "--no-inputs", *options.split()]
            subprocess.run([*command, *files], stdout=sys.stderr, check=False)
        return self.table(name, "medians")

    def solve_with_amg(self, system: System, *options: str) -> Row:
        """What `solve --json` prints. It is kept in the folder."""
        file = self.folder / f"{system[0].stem}-amg.json"
        if not file.exists():
            amg = ["--preconditioner=amg", "--json", f"--rhs={system[1]}", *options]
            file.write_text(
                json.dumps(output_of(self.bin / "solverscope", "solve", system[0], *amg))
            )
        solved: Row = json.loads(file.read_text())
        return solved

    def table(self, name: str, table: str) -> list[Row]:
        options = ["--table", table, "--format", "json"]
        rows: list[Row] = output_of(
            self.bin / "solverscope", "report", self.folder / name, *options
        )["rows"]
        return rows


def where(rows: list[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def total_ms(row: Row) -> float:
    return float(row["setup_ms"] + row["median_ms"])


def phases_text(row: Row) -> str:
    """Set-up + solve (iterations), or why the row has no time."""
    if not row["gate_passed"]:
        return str(row["problem"])
    setup, solve = (float(f"{row[key]:.3g}") for key in ("setup_ms", "median_ms"))
    return f"{setup:g} + {solve:g}" + (f" ({row['iterations']})" if row["iterations"] else "")


def print_table(header: str, rows: Iterable[Iterable[object]]) -> None:
    titles = header.split("|")
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}")
    for row in rows:
        cells = (
            f"{cell:#.3g}".rstrip(".")
            if isinstance(cell, float) and cell < 999.5
            else f"{cell:.0f}"
            if isinstance(cell, float)
            else str(cell)
            for cell in row
        )
        print(f"| {' | '.join(cells)} |")


def target(work: str, ratio: float, limit: float, note: str = "") -> list[object]:
    """A line of the table of targets. A limit of 1 means no loss, so 1 itself misses it."""
    met = ratio < 1 if limit == 1 else ratio <= limit
    return [
        work,
        "< 1" if limit == 1 else f"≤ {limit}",
        f"{ratio:.3f}{note}",
        "yes" if met else "NO",
    ]


def worst(work: str, rows: list[Row], limit: float) -> list[object]:
    if not rows:
        return [work, f"≤ {limit}", "not measured", "–"]
    row = max(rows, key=lambda row: row["ratio"])
    note = f" ({row['case']}, {row['preconditioner']}, {row['scope']})"
    return target(f"{work}: worst of {len(rows)}", row["ratio"], limit, note)


def print_targets(targets: list[list[object]]) -> None:
    print_table("Work|Target|Measured|Met", targets)
