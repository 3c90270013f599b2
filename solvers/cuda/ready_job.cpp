#include "solvers/cuda/ready_job.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/cuda/kernels/jacobi.hpp"
#include "solvers/cuda/nvtx_range.hpp"

namespace solverscope::cuda {
namespace {

std::size_t chunkBytes(const MatrixView& a, double share) {
    constexpr double kSmallest = 1 << 20;
    return static_cast<std::size_t>(
        kSmallest + (a.format == Format::Csr ? 12 * share * static_cast<double>(a.nnz) : 0));
}

} // namespace

ReadyJob::ReadyJob(Workspace& workspace, const MatrixView& a, Preconditioner preconditioner,
                   const Limits& limits, const std::function<MatrixView()>& copyMatrix)
    : m_memory(chunkBytes(a, preconditioner == Preconditioner::Amg ? 0.1 : 0.02)),
      m_job(workspace.jobFor(a)) {
    m_job.limits = limits;
    const bool amg = preconditioner == Preconditioner::Amg;
    const bool kept = copyMatrix != nullptr;
    const bool persistent = workspace.mode() == Mode::Persistent;
    // The survey costs a wait, which a small solve avoids.
    const bool surveyed =
        kept || amg || canBeSliced(m_job) || (persistent && a.format == Format::Csr);
    const MatrixFacts facts = surveyed ? surveyMatrix(workspace, m_job) : MatrixFacts{a.n};
    m_job.largestDiagonal = facts.largestDiagonal;
    if (needsInverseDiagonal(preconditioner)) {
        addJacobi(facts, workspace.stream());
    }
    Arena scratch(chunkBytes(a, amg ? 0.2 : 0.02));
    const SetUpContext context{workspace.stream(), workspace.device(), scratch, m_memory};
    if (amg) {
        const NvtxRange range("cg:multigrid");
        m_job.cycle = m_multigrid.emplace(a, context).cycle();
    }
    const auto resident = persistent && !m_job.hasCycle()
                              ? residentPlan(a.format, a.n, facts.longestRow, workspace.device())
                              : std::nullopt;
    if (!resident) {
        const NvtxRange range("cg:layout");
        m_layout.emplace(m_job, kept ? Lifetime::ManySolves : Lifetime::OneSolve, facts.longestRow,
                         workspace, context);
    }
    if (kept) {
        scratch.trim();
        m_job.a = copyMatrix();
    }
    planKernels(workspace, resident);
}

void ReadyJob::addJacobi(const MatrixFacts& facts, cudaStream_t stream) {
    const NvtxRange range("cg:jacobi");
    if (!facts.positiveDiagonal) {
        requirePositiveDiagonal(m_job.a, stream);
    }
    m_inverseDiagonal = invertDiagonal(m_job.a, stream);
    m_job.d = m_inverseDiagonal.data();
}

void ReadyJob::planKernels(Workspace& workspace, const std::optional<PersistentPlan>& resident) {
    const NvtxRange range("cg:plan");
    if (VendorProduct* vendor = workspace.vendor()) {
        vendor->bind(m_job);
    }
    if (workspace.mode() == Mode::Persistent) {
        m_plan = resident.value_or(streamingPlan(
            m_job, workspace.productBlocks(m_job) * kBlockThreads, workspace.device()));
        allowSharedBytes(m_plan.kernel, m_plan.sharedBytes, m_plan.fixedSharedBytes);
    } else if (workspace.mode() != Mode::Host) {
        m_loop = loopKernels(m_job, workspace.loopShape(m_job), cycleKernels());
    }
    if (workspace.mode() == Mode::Graph) {
        workspace.prepareGraph(m_loop);
    }
}

const Kernels& ReadyJob::cycleKernels() const {
    static const Kernels none;
    return m_multigrid ? m_multigrid->kernels() : none;
}

Hierarchy ReadyJob::timedHierarchy() const {
    return m_multigrid ? m_multigrid->timedHierarchy() : Hierarchy{};
}

} // namespace solverscope::cuda
