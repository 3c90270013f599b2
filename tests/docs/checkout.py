"""A scratch folder that looks like a built checkout, and a shell that runs in it."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

TIMEOUT_SECONDS = 300
COMPILED_PEERS = ("petsc", "hypre", "cholmod")

# The window saves a screenshot and exits, where it would wait for its user.
WINDOW = """case " $* " in
*" --export "* | *" --screenshot "* | *" --help "*) exec {program} "$@" ;;
esac
exec {program} "$@" --screenshot "$HOME/window.png"
"""
COMMAND_LINE = """if [ "$1" = gui ]; then
    shift
    exec "$(dirname "$0")/solverscope-gui" "$@"
fi
exec {program} "$@"
"""
# This stands in for the set-up. Another worktree gets the same build as the checkout.
RUN_SCRIPT = """build=$(dirname "$0")/../build
[ -e "$build" ] || ln -s {program} "$build"
while [ "$1" = --no-python ] || [ "$1" = --no-gui ] || [ "$1" = --no-cuda ]; do
    shift
done
[ $# -gt 0 ] || set -- run --preset quick --output evidence/quick
exec "$build/release/bin/solverscope" "$@"
"""
COMMIT = """git init --quiet --initial-branch=main && git add scripts &&
git -c user.name=test -c user.email=test@example.org commit --quiet --no-gpg-sign -m Start"""


def write_script(path, text, program):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("#!/bin/sh\n" + text.format(program=shlex.quote(str(program))))
    path.chmod(0o755)


def python_of(build):
    """The interpreter that runs the controls, chosen as the program chooses it."""
    chosen = build / "lib/solverscope/python-interpreter"
    return os.environ.get("SOLVERSCOPE_PYTHON") or (
        chosen.read_text().strip() if chosen.exists() else sys.executable
    )


def is_present(need, build):
    if need == "window":
        return (build / "bin/solverscope-gui").exists()
    if need == "build tree":
        return (build / "cmake_install.cmake").exists()
    if need == "peers":
        helpers = build / "lib/solverscope"
        return all(any(helpers.glob(f"solverscope-{peer}-*worker")) for peer in COMPILED_PEERS)
    if need not in {"numpy", "scipy", "torch"}:
        raise ValueError(f"an example cannot need '{need}'")
    probe = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec('{need}'))"
    return subprocess.run([python_of(build), "-c", probe]).returncode == 0


class Checkout:
    def __init__(self, scratch, source, build, programs_on_path):
        self.folder = scratch / "checkout"
        self.saved_environment = scratch / "environment"
        shutil.copytree(source / "resources", self.folder / "resources")
        release = self.folder / "build/release"
        programs, tools, home = release / "bin", scratch / "tools", scratch / "home"
        write_script(programs / "solverscope", COMMAND_LINE, build / "bin/solverscope")
        write_script(programs / "solverscope-gui", WINDOW, build / "bin/solverscope-gui")
        write_script(self.folder / "scripts/run", RUN_SCRIPT, release.parent)
        write_script(tools / "python3", 'exec {program} "$@"\n', shutil.which(python_of(build)))
        for name in ("bin/solverscope-worker", "lib", "cmake_install.cmake"):
            (release / name).symlink_to(build / name)
        home.mkdir()

        path = [programs] * programs_on_path + [tools, os.environ["PATH"]]
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("XDG_", "GIT_"))
        } | {
            "PATH": os.pathsep.join(map(str, path)),
            "PWD": str(self.folder),
            "HOME": str(home),
            "PYTHONUSERBASE": os.environ.get("PYTHONUSERBASE", str(Path.home() / ".local")),
            "SOLVERSCOPE_LOCK_DIR": str(home),
            "CUDA_VISIBLE_DEVICES": "",  # The pages show what a machine without a GPU prints.
            "QT_QPA_PLATFORM": "offscreen",
        }
        # Whoever links the library needs the compiler and the sanitizers that built it.
        if (toolchain := build / "tests/install/toolchain.cmake").exists():
            self.environment["CMAKE_TOOLCHAIN_FILE"] = str(toolchain)
        subprocess.run(COMMIT, shell=True, cwd=self.folder, env=self.environment, check=True)

    def save(self, name, lines):
        text = "".join(f"{line}\n" for line in lines)
        (Path(self.environment["PWD"]) / name).write_text(text, encoding="utf-8")

    def run(self, command):
        """Returns the exit code and the lines of output. `cd` and `export` last, as in a shell."""
        keep_state = shlex.quote(f"env -0 >{shlex.quote(str(self.saved_environment))}")
        with subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", f"trap {keep_state} EXIT\n{command}"],
            cwd=self.environment["PWD"],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        ) as shell:
            try:
                output, _ = shell.communicate(timeout=TIMEOUT_SECONDS)
            except BaseException:
                os.killpg(shell.pid, signal.SIGKILL)
                raise
        entries = os.fsdecode(self.saved_environment.read_bytes()).split("\0")
        self.environment = dict(entry.split("=", 1) for entry in entries if entry)
        return shell.returncode, [line.rstrip() for line in output.splitlines()]
