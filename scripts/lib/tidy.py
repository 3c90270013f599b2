"""Runs clang-tidy on every translation unit of a build folder: tidy.py BUILD [PATTERN]."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Version 22 skips system headers, which makes it about three times faster.
CLANG_TIDY = [
    shutil.which("clang-tidy-22") or "clang-tidy-19",
    "--quiet",
    "--config-file=.clang-tidy",
]


def cuda_arguments(command: str, shims: Path) -> list[str]:
    """nvcc's command line as clang takes it. Clang checks device code in its host pass too."""
    words = shlex.split(command)
    nvcc = next(word for word in words if Path(word).name == "nvcc")
    toolkit = Path(shutil.which(nvcc) or nvcc).resolve().parent.parent
    definitions = [word for word in words if word.startswith(("-D", "-I"))]
    if any(word.startswith("-rdc") or word == "-dc" for word in words):
        definitions.append("-fgpu-rdc")
    return [
        *("-x", "cuda", "-std=c++20", "--cuda-host-only", "-nocudalib"),
        *(f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version", f"-I{Path.cwd()}"),
        *("-isystem", str(toolkit / "include/cccl"), "-idirafter", str(shims)),
        *("-include", str(shims / "load_hints.h")),
        *("-I", "solvers/include", *definitions),
    ]


def check(entry: dict[str, str], build: str, shims: Path) -> bool:
    file = entry["file"]
    if file.endswith(".cu"):
        # Kernels keep their offsets in 32 bits on purpose.
        relaxed = "--checks=-bugprone-implicit-widening-of-multiplication-result"
        arguments = [relaxed, file, "--", *cuda_arguments(entry["command"], shims)]
    else:
        arguments = ["-p", build, "--extra-arg=-Wno-unknown-warning-option", file]
        # Clang has no omp.h unless its OpenMP package is there, and only Eigen includes it.
        arguments.append("--extra-arg=-DEIGEN_DONT_PARALLELIZE")
        # GCC 12's std::stable_sort calls a function that it has deprecated itself.
        arguments.append("--extra-arg=-Wno-deprecated-declarations")
    result = subprocess.run([*CLANG_TIDY, *arguments], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main(build: str, pattern: str = "") -> int:
    entries = [
        entry
        for entry in json.loads(Path(build, "compile_commands.json").read_text())
        if not re.search("_autogen|/qrc_", entry["file"]) and re.search(pattern, entry["file"])
    ]
    with (
        tempfile.TemporaryDirectory() as shims,
        ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool,
    ):
        # Clang 19's CUDA prelude includes this header, which CUDA 13 no longer has.
        Path(shims, "texture_fetch_functions.h").touch()
        # And it lacks the loads with cache hints.
        Path(shims, "load_hints.h").write_text("__device__ double __ldcg(const double*);")
        passed = list(pool.map(lambda entry: check(entry, build, Path(shims)), entries))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} translation units are clean")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
