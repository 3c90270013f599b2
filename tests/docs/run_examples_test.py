"""Shows that the test of the manual fails when a page is wrong. Its argument is the build."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from checkout import is_present
from outputs import first_stale_line


def console(*lines):
    return "\n".join(["```console", *lines, "```", ""])


class RunExamples(unittest.TestCase):
    def check(self, text, *options):
        """Returns the exit code, and the page as the run left it."""
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder) / "page.md"
            page.write_text(text)
            script = Path(__file__).with_name("run_examples.py")
            command = [sys.executable, script, "--build", BUILD, *options, page]
            run = subprocess.run(command, capture_output=True, text=True)
            self.assertEqual(run.stderr, "")
            return run.returncode, page.read_text()

    def test_a_right_page_passes(self):
        page = (
            "# A title\n\n[A link](#a-title)\n\n<!-- file: a.json -->\n```json\n[]\n```\n"
            + console("$ mkdir b && cd b", "$ export C=word", "$ echo $C 12 ms", "word 3 s")
            + "<!-- exit: 1 3 -->\n"
            + console("$ test -f ../a.json", "$ false")
            + "<!-- not run: it needs a GPU -->\n"
            + console("$ solverscope trace capture --output a -- train --steps 2")
        )
        self.assertEqual(self.check(page)[0], 0)

    def test_a_wrong_page_fails(self):
        exempt = "<!-- not run: it needs a GPU -->\n"
        for page in (
            console("$ false"),
            console("$ false | cat"),
            console("$ echo new words", "old words"),
            console("$ printf 'a\\nb\\n'", "b", "a"),
            console("true"),
            "<!-- varies -->\n" + console("$ echo one two three", "four five six"),
            "<!-- exit: 1 -->\n" + console("$ true"),
            "<!-- not run -->\n" + console("$ true"),
            "<!-- skip -->\n" + console("$ true"),
            exempt + console("$ true", "invented output"),
            exempt + console("$ solverscope run --no-such-option"),
            exempt + console("$ solverscope trace nothing"),
            "    true\n",
            "```sh\ntrue\n```\n",
            "```\ntrue\n```\n",
            "~~~console\n$ true\n~~~\n",
            "> ```console\n> $ true\n> ```\n",
            "<pre>true</pre>\n",
            "```python\nsolverscope doctor\n```\n",
            "[A link](absent.md)\n",
            "[A link](#absent)\n",
        ):
            with self.subTest(page):
                self.assertEqual(self.check(page)[0], 1)

    def test_other_hardware_matches_but_other_words_do_not(self):
        shown = ["Measured on AMD EPYC (family 25, model 1), 1 thread."]
        self.assertIsNone(first_stale_line(shown, ["Measured on Some CPU @ 2.1GHz, 1 thread."]))
        self.assertEqual(first_stale_line(shown, ["Timed on AMD EPYC, 1 thread."]), shown[0])

    def test_an_update_keeps_the_trimming(self):
        command = "$ printf '%s\\n' first 'the gate has passed' third fourth"
        old = console(command, "...", "the gate passed", "...", "$ echo a", "$ echo b", "c")
        new = console(command, "...", "the gate has passed", "...", "$ echo a", "$ echo b", "b")
        self.assertEqual(self.check(old, "--update"), (0, new))

    def test_an_update_never_shows_a_busy_machine(self):
        page = "<!-- varies -->\n" + console("$ echo 1 block ran contended", "old words")
        self.assertEqual(self.check(page, "--update"), (1, page))

    def test_the_peers_are_present_only_with_all_their_workers(self):
        with tempfile.TemporaryDirectory() as folder:
            helpers = Path(folder) / "lib/solverscope"
            helpers.mkdir(parents=True)
            for name in ("petsc-mpi", "hypre", "cholmod"):
                self.assertFalse(is_present("peers", Path(folder)))
                (helpers / f"solverscope-{name}-worker").touch()
            self.assertTrue(is_present("peers", Path(folder)))

    def test_another_worktree_gets_a_worker(self):
        page = console(
            "$ git worktree add --detach ../other main",
            "$ ../other/scripts/run --no-python --no-gui --version",
            "$ test -x ../other/build/release/bin/solverscope-worker",
        )
        self.assertEqual(self.check(page)[0], 0)


if __name__ == "__main__":
    BUILD = sys.argv.pop(1)
    unittest.main()
