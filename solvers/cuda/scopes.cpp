#include "solverscope/cuda.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/cuda/kernels/jacobi.hpp"
#include "solvers/cuda/kernels/survey.hpp"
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

/// A job with its operator and limits, and what its mode has prepared for it.
struct ReadyJob {
    Job job;
    PersistentPlan plan;
};

/// `longestRow` is found if it is needed and not given.
ReadyJob makeReady(Workspace& workspace, Job job, std::optional<Index> longestRow) {
    const NvtxRange range("cg:plan");
    if (VendorProduct* vendor = workspace.vendor()) {
        vendor->bind(job);
    }
    if (workspace.mode() == Mode::Graph) {
        workspace.graphFor(job);
    }
    if (workspace.mode() != Mode::Persistent) {
        return {job};
    }
    if (!longestRow && job.a.format == Format::Csr) {
        const MatrixFacts facts = surveyMatrix(workspace, job);
        longestRow = facts.longestRow;
        job.largestDiagonal = facts.largestDiagonal;
    }
    return {job, readyPersistentPlan(workspace, job, longestRow.value_or(job.a.n))};
}

Report solveOnDevice(Workspace& workspace, const ReadyJob& ready) {
    if (workspace.mode() == Mode::Persistent) {
        return solveInPersistentMode(workspace, ready.job, ready.plan);
    }
    return workspace.mode() == Mode::Graph ? solveInGraphMode(workspace, ready.job)
                                           : solveInDeviceMode(workspace, ready.job);
}

Result run(Workspace& workspace, ReadyJob ready, const Buffers& buffers) {
    const NvtxRange range("cg:iterate");
    Job& job = ready.job;
    checkBuffers(job.a.n, buffers);
    job.b = buffers.b.data();
    job.x = buffers.x.data();
    job.x0 = buffers.x0.empty() ? nullptr : buffers.x0.data();
    if (buffers.history != nullptr) {
        buffers.history->clear();
    }
    if (workspace.mode() == Mode::Host) {
        return solveInHostMode(workspace, job, buffers.history);
    }
    if (buffers.history == nullptr) {
        return solveOnDevice(workspace, ready).result;
    }
    job.historyCapacity = static_cast<int>(
        std::min(2 * std::int64_t{job.limits.maxIterations} + 1, kMostHistoryPoints));
    const DeviceArray<ResidualPoint> points(static_cast<std::size_t>(job.historyCapacity));
    job.history = points.data();
    const Report report = solveOnDevice(workspace, ready);
    buffers.history->resize(static_cast<std::size_t>(report.recorded));
    memory::copy(buffers.history->data(), points.data(), std::span(*buffers.history).size_bytes());
    return report.result;
}

/// Solves once on the caller's matrix. Inverting the diagonal for Jacobi is part of this solve.
Result solveBorrowed(Workspace& workspace, const MatrixView& a, const Buffers& buffers,
                     const Options& options) {
    const Limits limits = resolveLimits(a, options);
    const bool jacobi = usesJacobi(options.preconditioner);
    DeviceArray<double> inverse;
    if (jacobi) {
        const NvtxRange range("cg:jacobi");
        inverse = invertDiagonal(a, workspace.stream());
    }
    Job job = workspace.jobFor(a);
    job.limits = limits;
    job.d = inverse.data();
    const Result result = run(workspace, makeReady(workspace, job, std::nullopt), buffers);
    if (jacobi && result.status == Status::NonFinite) {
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
          snapshot(a, options.preconditioner, workspace) {
        Job job = snapshot.job();
        job.limits = limits;
        ready = makeReady(workspace, job, snapshot.longestRow());
    }

    Limits limits;
    Workspace workspace;
    Snapshot snapshot;
    ReadyJob ready;
};

Prepared::Prepared(const MatrixView& a, const Options& options, const Settings& settings)
    : m_state(std::make_unique<State>(a, options, settings)) {}
Prepared::Prepared(Prepared&&) noexcept = default;
Prepared& Prepared::operator=(Prepared&&) noexcept = default;
Prepared::~Prepared() = default;

Result Prepared::solve(const Buffers& buffers) {
    return run(m_state->workspace, m_state->ready, buffers);
}

} // namespace solverscope::cuda
