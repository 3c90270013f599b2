# shellcheck shell=bash
# The set-up behind scripts/run and scripts/test. Everything it prints goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
preset=release
build=$root/build/$preset
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/python.sh
source "$root/scripts/lib/python.sh"

build_packages=(
    ca-certificates cmake g++ git ninja-build pkg-config python3 python3-venv
    libarchive-dev libcli11-dev libdw-dev libeigen3-dev libfast-float-dev libfmt-dev libgmock-dev
    libgtest-dev libhwy-dev libhwloc-dev libopenblas-dev libsimdjson-dev libsqlite3-dev libssl-dev
    libunwind8 libutf8proc-dev libzstd-dev nlohmann-json3-dev zlib1g-dev
)
window_packages=(
    fonts-dejavu-core libgl-dev libqcustomplot-dev qt6-base-dev qt6-qpa-plugins qt6-svg-dev
)
peer_packages=(libhypre-dev libpetsc-real-dev libsuitesparse-dev)

with_python=ON
with_window=ON
with_cuda=ON
with_peers=ON
arguments=()

# Takes the set-up's own flags from the front, and leaves the rest in $arguments.
read_setup_flags() {
    while (($# > 0)); do
        case $1 in
        --no-python) with_python=OFF ;;
        --no-gui) with_window=OFF ;;
        --no-cuda) with_cuda=OFF ;;
        --no-peers) with_peers=OFF ;;
        *) break ;;
        esac
        shift
    done
    # shellcheck disable=SC2034 # The sourcing script reads it.
    arguments=("$@")
}

configure() {
    local options=("-DSOLVERSCOPE_GUI=$with_window" "-DSOLVERSCOPE_CUDA=$with_cuda"
        "-DSOLVERSCOPE_PEERS=$with_peers")
    if [[ -n ${CI:-} ]]; then
        # A build from nothing takes about half as long with one translation unit per target.
        options+=(-DSOLVERSCOPE_WERROR=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
    fi
    # Configuring takes seconds, so it is repeated only when the options or the packages change.
    local stamp=$build/configured-with
    if [[ ! -f $build/build.ninja || ! -f $stamp || $(<"$stamp") != "${options[*]}" ||
        /var/lib/dpkg/status -nt $stamp ]]; then
        cmake -S "$root" --preset "$preset" --log-level=NOTICE "${options[@]}" >&2
        echo "${options[*]}" >"$stamp"
    fi
}

# set_up TARGET
set_up() {
    if ! install_packages "The build" "${build_packages[@]}"; then
        say "not everything could be installed; trying with what is there"
    fi
    if [[ $with_window == ON ]] && ! install_packages "The window" "${window_packages[@]}"; then
        say "going on without the window's packages"
    fi
    if [[ $with_peers == ON ]] && ! install_packages "The other solvers" "${peer_packages[@]}"; then
        say "going on without PETSc, hypre and CHOLMOD"
    fi

    local python="" download=""
    if [[ $with_python == ON ]] && ! python=$(find_python "$root"); then
        say "no Python here has PyTorch, so NumPy, SciPy and PyTorch will now be installed into" \
            "$root/.venv (about 6 GB; --no-python skips this)"
        make_python "$root" &
        download=$!
    fi

    configure
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$1" >&2

    if [[ -n $download ]] && ! { wait "$download" && python=$(find_python "$root"); }; then
        say "PyTorch could not be installed, so the Python controls will be ineligible"
    fi
    if [[ -n $python ]]; then
        echo "$python" >"$build/lib/solverscope/python-interpreter"
        if [[ $with_peers == ON ]] && ! python_has "$python" pyamg:5.0; then
            add_pyamg "$root" "$python"
        fi
    fi
}
