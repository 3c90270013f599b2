from __future__ import annotations

import argparse
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from . import suites
from .campaigns import SuiteSetup

parser = argparse.ArgumentParser(prog="scripts/benchmark")
parser.add_argument("suite", choices=[module.name for module in iter_modules(suites.__path__)])
parser.add_argument("folder", type=Path)
parser.add_argument("--matrices", type=Path, help="without it, the rows on files are left out")
parser.add_argument("--size", type=int, help="of the largest input: megabytes for traces")
parser.add_argument("--bin", type=Path, required=True)
arguments = parser.parse_args()
arguments.folder.mkdir(parents=True, exist_ok=True)
suite = import_module(f"{suites.__name__}.{arguments.suite}")
suite.measure(SuiteSetup(arguments.bin, arguments.folder, arguments.matrices, arguments.size))
