#include "solverscope/cpu.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/cpu/operations.hpp"
#include "solvers/cpu/snapshot.hpp"
#include "solvers/cpu/team.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

namespace solverscope::cpu {
namespace {

Workspace checkedWorkspace(Index n, const Settings& settings) {
    checkSize(n);
    if (settings.threads < 1 || settings.threads > kMaxThreads) {
        throw Error(
            fmt::format("threads must be from 1 to {}, but is {}", kMaxThreads, settings.threads));
    }
    return {n, settings};
}

Limits checkedLimits(const MatrixView& a, const Options& options, const Settings& settings) {
    if (settings.kernels == Kernels::Blas && a.format != Format::Dense) {
        throw Error("the OpenBLAS kernels take dense matrices only");
    }
    return resolveLimits(a, options);
}

/// Solves once on the caller's matrix. Building the preconditioner is part of this solve.
Result solveBorrowed(const MatrixView& a, const Buffers& buffers, const Options& options,
                     const Settings& settings, const Workspace& workspace) {
    const Limits limits = checkedLimits(a, options, settings);
    checkBuffers(a.n, buffers);
    Operator borrowed{a};
    const Preconditioning preconditioning(borrowed, options.preconditioner, settings.threads);
    return iterate(borrowed, settings, workspace, buffers, limits);
}

} // namespace

Result solve(const MatrixView& a, const Buffers& buffers, const Options& options,
             const Settings& settings) {
    return solveBorrowed(a, buffers, options, settings, checkedWorkspace(a.n, settings));
}

struct Session::State {
    Index n;
    Settings settings;
    Workspace workspace;
};

Session::Session(Index n, const Settings& settings)
    : m_state(new State{n, settings, checkedWorkspace(n, settings)}) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

Result Session::solve(const MatrixView& a, const Buffers& buffers, const Options& options) {
    checkSessionSize(m_state->n, a);
    return solveBorrowed(a, buffers, options, m_state->settings, m_state->workspace);
}

struct Prepared::State {
    Limits limits;
    Settings settings;
    Workspace workspace;
    Snapshot snapshot;
};

Prepared::Prepared(const MatrixView& a, const Options& options, const Settings& settings)
    : m_state(new State{checkedLimits(a, options, settings), settings,
                        checkedWorkspace(a.n, settings),
                        Snapshot(a, options.preconditioner, settings)}) {}
Prepared::Prepared(Prepared&&) noexcept = default;
Prepared& Prepared::operator=(Prepared&&) noexcept = default;
Prepared::~Prepared() = default;

Result Prepared::solve(const Buffers& buffers) {
    const Operator& a = m_state->snapshot.get();
    checkBuffers(a.matrix.n, buffers);
    return iterate(a, m_state->settings, m_state->workspace, buffers, m_state->limits);
}

Hierarchy Prepared::hierarchy() const {
    const HostMultigrid* multigrid = m_state->snapshot.get().multigrid;
    return multigrid != nullptr ? multigrid->timedHierarchy() : Hierarchy{};
}

} // namespace solverscope::cpu
