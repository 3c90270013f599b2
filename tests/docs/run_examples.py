"""Runs the shell examples of the README and the manual, and checks their links."""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import takewhile
from pathlib import Path

from checkout import Checkout, is_present
from outputs import first_stale_line, refreshed
from pages import PageError, broken_links, read_examples

SOURCE = Path(__file__).resolve().parents[2]
PAGES = ("*.md", "docs/*.md", "resources/samples/*.md")
SKIPPED = 77  # ctest lists the page as skipped.


def unknown_options(command, build):
    """The subcommand or the options of a `solverscope` command that its help does not have."""
    program, *arguments = shlex.split(command.replace("\\\n", " "))
    if program != "solverscope" or arguments[0] == "gui":
        return []
    subcommand = arguments[: 2 if arguments[0] == "trace" else 1]
    asked = [build / "bin/solverscope", *subcommand, "--help"]
    known = re.findall(r"[\w-]+", subprocess.run(asked, capture_output=True, text=True).stdout)
    options = [word for word in takewhile("--".__ne__, arguments) if word.startswith("--")]
    return [word for word in subcommand + options if word not in known]


class PageRun:
    def __init__(self, page, build, update):
        self.page, self.build, self.update = page, build, update
        self.lines = page.read_text(encoding="utf-8").splitlines()
        self.counts = Counter()
        self.new_outputs = []

    def note(self, outcome, line, text):
        self.counts[outcome] += 1
        print(f"{self.page.name}:{line}: {outcome}: {text}", flush=True)

    def run(self):
        for link in broken_links(self.page):
            self.note("failed", 1, f"the link to {link} leads nowhere")
        try:
            examples = read_examples(self.lines)
        except PageError as error:
            self.note("failed", 1, error)
            return self.counts
        with tempfile.TemporaryDirectory() as scratch:
            # The README has to put the programs on the PATH itself.
            checkout = Checkout(Path(scratch), SOURCE, self.build, self.page.parent != SOURCE)
            for example in examples:
                self.run_example(example, checkout)
        for command, output in reversed(self.new_outputs):
            self.lines[command.output_start : command.output_start + len(command.output)] = output
        if self.new_outputs:
            self.page.write_text("".join(f"{line}\n" for line in self.lines), encoding="utf-8")
        return self.counts

    def run_example(self, example, checkout):
        markers = example.markers
        if "file" in markers:
            checkout.save(markers["file"], example.body)
        needs = markers["needs"].split(", ") if "needs" in markers else []
        absent = [need for need in needs if not is_present(need, self.build)]
        for command in example.commands:
            if "not run" in markers:
                if unknown := unknown_options(command.text, self.build):
                    self.note("failed", command.line, f"the help has no {', '.join(unknown)}")
                else:
                    self.note("exempt", command.line, markers["not run"])
            elif absent:
                self.note("skipped", command.line, f"it needs {', '.join(absent)}")
            else:
                codes = markers.get("exit", "0") if command is example.commands[-1] else "0"
                self.run_command(command, checkout, codes.split(), "varies" in markers)

    def run_command(self, command, checkout, codes, varies):
        code, real = checkout.run(command.text)
        problem = None
        if str(code) not in codes:
            problem = f"the exit code is {code}, and not {' or '.join(codes)}"
        elif self.update:
            output = refreshed(command.output, real)
            local = (checkout.folder.parent, self.build, SOURCE)
            if any(str(path) in line for path in local for line in output):
                problem = "the output would show a path of this machine"
            elif varies and any("contended" in line.lower() for line in output):
                problem = "the output would show that the machine was busy, so update again"
            else:
                self.new_outputs.append((command, output))
        elif stale := first_stale_line(command.output, real, varies):
            problem = f"the output lacks this line, which --update would refresh:\n{stale}"
        if problem:
            self.note("failed", command.line, "\n".join([problem, f"$ {command.text}", *real]))
        else:
            self.counts["passed"] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default, every page")
    parser.add_argument("--build", type=Path, default=SOURCE / "build/release")
    parser.add_argument("--update", action="store_true", help="rewrite the outputs that are shown")
    arguments = parser.parse_args()

    counts = Counter()
    for page in arguments.pages or [page for glob in PAGES for page in sorted(SOURCE.glob(glob))]:
        counts += PageRun(page.resolve(), arguments.build.resolve(), arguments.update).run()
    print(", ".join(f"{counts[key]} {key}" for key in ("passed", "failed", "skipped", "exempt")))
    return 1 if counts["failed"] else SKIPPED if counts["skipped"] else 0


if __name__ == "__main__":
    sys.exit(main())
