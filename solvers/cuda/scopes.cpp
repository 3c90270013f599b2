#include "solverscope/cuda.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/cuda/kernels/jacobi.hpp"
#include "solvers/cuda/modes/modes.hpp"
#include "solvers/cuda/nvtx_range.hpp"
#include "solvers/cuda/snapshot.hpp"

#include <algorithm>

namespace solverscope::cuda {
namespace {

/// A history on the device has to be sized beforehand; later points are dropped.
constexpr std::int64_t kMostHistoryPoints = std::int64_t{1} << 22;

Workspace checkedWorkspace(Index n, const Settings& settings, Lifetime lifetime) {
    checkSize(n);
    const NvtxRange range("cg:workspace");
    return {n, settings, lifetime};
}

Report solveOnDevice(const Workspace& workspace, const ReadyJob& ready, const Job& job) {
    if (workspace.mode() == Mode::Persistent) {
        return solveInPersistentMode(workspace, job, ready.plan());
    }
    return workspace.mode() == Mode::Graph ? solveInGraphMode(workspace, job)
                                           : solveInDeviceMode(workspace, job, ready.loop());
}

Result run(const Workspace& workspace, const ReadyJob& ready, const Buffers& buffers) {
    const NvtxRange range("cg:iterate");
    Job job = ready.job();
    checkBuffers(job.a.n, buffers);
    job.b = buffers.b.data();
    job.x = buffers.x.data();
    job.x0 = buffers.x0.empty() ? nullptr : buffers.x0.data();
    if (buffers.history != nullptr) {
        buffers.history->clear();
    }
    if (workspace.mode() == Mode::Host) {
        return solveInHostMode(workspace, job, ready.cycleKernels(), buffers.history);
    }
    if (buffers.history == nullptr) {
        return solveOnDevice(workspace, ready, job).result;
    }
    job.historyCapacity = static_cast<int>(
        std::min(2 * std::int64_t{job.limits.maxIterations} + 1, kMostHistoryPoints));
    const DeviceArray<ResidualPoint> points(static_cast<std::size_t>(job.historyCapacity));
    job.history = points.data();
    const Report report = solveOnDevice(workspace, ready, job);
    buffers.history->resize(static_cast<std::size_t>(report.recorded));
    memory::copy(buffers.history->data(), points.data(), std::span(*buffers.history).size_bytes());
    return report.result;
}

/// Solves once on the caller's matrix. Building the preconditioner is part of this solve.
Result solveBorrowed(Workspace& workspace, const MatrixView& a, const Buffers& buffers,
                     const Options& options) {
    const Limits limits = resolveLimits(a, options);
    const ReadyJob ready(workspace, a, options.preconditioner, limits);
    const Result result = run(workspace, ready, buffers);
    if (needsInverseDiagonal(options.preconditioner) && result.status == Status::NonFinite) {
        requirePositiveDiagonal(a, workspace.stream());
    }
    return result;
}

} // namespace

Result solve(const MatrixView& a, const Buffers& buffers, const Options& options,
             const Settings& settings) {
    Workspace workspace = checkedWorkspace(a.n, settings, Lifetime::OneSolve);
    return solveBorrowed(workspace, a, buffers, options);
}

struct Session::State {
    Index n;
    Workspace workspace;
};

Session::Session(Index n, const Settings& settings)
    : m_state(new State{n, checkedWorkspace(n, settings, Lifetime::ManySolves)}) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

Result Session::solve(const MatrixView& a, const Buffers& buffers, const Options& options) {
    checkSessionSize(m_state->n, a);
    return solveBorrowed(m_state->workspace, a, buffers, options);
}

struct Prepared::State {
    State(const MatrixView& a, const Options& options, const Settings& settings)
        : limits(resolveLimits(a, options)),
          workspace(checkedWorkspace(a.n, settings, Lifetime::ManySolves)),
          snapshot(a, options.preconditioner, limits, workspace) {}

    Limits limits; ///< First, so that the arguments are checked before anything is built.
    Workspace workspace;
    Snapshot snapshot;
};

Prepared::Prepared(const MatrixView& a, const Options& options, const Settings& settings)
    : m_state(std::make_unique<State>(a, options, settings)) {}
Prepared::Prepared(Prepared&&) noexcept = default;
Prepared& Prepared::operator=(Prepared&&) noexcept = default;
Prepared::~Prepared() = default;

Result Prepared::solve(const Buffers& buffers) {
    return run(m_state->workspace, m_state->snapshot.ready(), buffers);
}

Hierarchy Prepared::hierarchy() const {
    return m_state->snapshot.ready().timedHierarchy();
}

} // namespace solverscope::cuda
