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

    def systems(self) -> list[tuple[Path, Path]]:
        """Each NAME.mtx of --matrices that has a right-hand side NAME_b.npy, with that file."""
        sides = sorted(self.matrices.resolve().glob("*_b.npy")) if self.matrices else []
        if not sides:
            raise SystemExit("--matrices has to name a folder with NAME.mtx and NAME_b.npy")
        return [(Path(str(b).removesuffix("_b.npy") + ".mtx"), b) for b in sides]

    def table(self, name: str, table: str) -> list[Row]:
        options = ["--table", table, "--format", "json"]
        rows: list[Row] = output_of(
            self.bin / "solverscope", "report", self.folder / name, *options
        )["rows"]
        return rows


def where(rows: list[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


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
