# shellcheck shell=bash
# Finds or makes the Python that runs the controls.

# python_has PYTHON NAME:MAJOR.MINOR... reads versions without importing the packages.
python_has() {
    "$1" - "${@:2}" 2>/dev/null <<'PYTHON'
import re
import sys
from importlib.metadata import version

def numbers(text):
    return [int(part) for part in re.findall(r"\d+", text)[:2]]

wanted = (argument.split(":") for argument in sys.argv[1:])
sys.exit(sys.version_info < (3, 10) or any(numbers(version(n)) < numbers(v) for n, v in wanted))
PYTHON
}

# find_python ROOT prints an interpreter that has PyTorch, preferring one that also has SciPy.
find_python() {
    local scipy python
    for scipy in scipy:1.12 numpy:1.24; do
        for python in "${SOLVERSCOPE_PYTHON:-}" python3 python "$1/.venv/bin/python"; do
            if [[ -n $python ]] && python_has "$python" torch:2.1 numpy:1.24 "$scipy"; then
                "$python" -c 'import sys; print(sys.executable)'
                return 0
            fi
        done
    done
    return 1
}

# make_python ROOT. The distribution's own NumPy and PyTorch are too old to be fair controls.
make_python() {
    python3 -m venv "$1/.venv" >&2 &&
        "$1/.venv/bin/python" -m pip install --quiet --no-compile \
            numpy 'scipy>=1.12' pyamg threadpoolctl torch >&2 &&
        # Compiles just the modules that the controls use. Otherwise every worker would do that.
        env -u PYTHONDONTWRITEBYTECODE "$1/.venv/bin/python" \
            -c 'import pyamg, scipy.io, scipy.sparse.linalg, threadpoolctl, torch' >&2
}

# add_pyamg ROOT PYTHON installs it only into our own .venv, and never into the user's Python.
add_pyamg() {
    if [[ $2 != "$1/.venv/"* ]] || ! "$2" -m pip install --quiet pyamg >&2; then
        say "the candidate pyamg needs '$2 -m pip install pyamg'"
    fi
}
