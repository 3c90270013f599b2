#include "solvers/cuda/ready_job.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/cuda/kernels/jacobi.hpp"
#include "solvers/cuda/kernels/survey.hpp"
#include "solvers/cuda/layouts/triangle.hpp"
#include "solvers/cuda/modes/modes.hpp"
#include "solvers/cuda/nvtx_range.hpp"

namespace solverscope::cuda {
namespace {

/// Below these sizes, a product takes no longer than the second stage or the new layout would.
constexpr Index kMostRowsReadWhole = 2048;
constexpr std::int64_t kFewestEntriesToSlice = 100'000;

/// In plain CSR, a row with more entries holds up the others for longer than slicing takes.
constexpr Index kLongestPlainRow = 8192;

std::size_t chunkBytes(const MatrixView& a, double share) {
    constexpr double kSmallest = 1 << 20;
    return static_cast<std::size_t>(
        kSmallest + (a.format == Format::Csr ? 12 * share * static_cast<double>(a.nnz) : 0));
}

} // namespace

ReadyJob::ReadyJob(Workspace& workspace, const MatrixView& a, const Options& options,
                   const std::function<MatrixView()>& copyMatrix)
    : m_memory(chunkBytes(a, options.preconditioner == Preconditioner::Amg ? 0.1 : 0.02)),
      m_job(workspace.jobFor(a)) {
    m_job.limits = resolveLimits(a, options);
    const bool amg = options.preconditioner == Preconditioner::Amg;
    const bool kept = copyMatrix != nullptr;
    const bool persistent = workspace.mode() == Mode::Persistent;
    const bool sliceable =
        a.format == Format::Csr && a.nnz >= kFewestEntriesToSlice && !m_job.productGiven;
    // The survey costs a wait, which a small solve avoids.
    const bool surveyed = kept || amg || sliceable || (persistent && a.format == Format::Csr);
    const MatrixFacts facts = surveyed ? surveyMatrix(workspace, m_job) : MatrixFacts{a.n};
    m_job.largestDiagonal = facts.largestDiagonal;
    if (needsInverseDiagonal(options.preconditioner)) {
        const NvtxRange range("cg:jacobi");
        if (!facts.positiveDiagonal) {
            requirePositiveDiagonal(a, workspace.stream());
        }
        m_inverseDiagonal = invertDiagonal(a, workspace.stream());
        m_job.d = m_inverseDiagonal.data();
    }
    Arena scratch(chunkBytes(a, amg ? 0.2 : 0.02));
    const SetUpContext context{workspace.stream(), workspace.device(), scratch, m_memory};
    if (amg) {
        const NvtxRange range("cg:multigrid");
        m_job.cycle = m_multigrid.emplace(a, context).cycle();
        scratch.trim();
    }
    if (kept) {
        m_job.a = copyMatrix();
    }
    const NvtxRange range("cg:plan");
    const bool resident = persistent && !m_job.hasCycle() &&
                          residentPlan(a.format, a.n, facts.longestRow, workspace.device());
    if (!resident && sliceable && (kept || amg || facts.longestRow > kLongestPlainRow)) {
        m_job.sliced = m_sliced.emplace(sparseView(a), Scaling{}, context).view();
        m_job.lanesPerRow = 1 << m_job.sliced.laneShift;
        // The kernels of the other modes have twice the warps, and lose by it.
        m_job.sliced.prefetches =
            persistent && 4 * sizeof(double) * a.n > workspace.device().cacheBytes;
    } else if (!resident && a.format == Format::Dense && a.n > kMostRowsReadWhole &&
               !m_job.productGiven) {
        addTriangle(workspace, context, kept);
    }
    planKernels(workspace, facts.longestRow);
}

void ReadyJob::addTriangle(Workspace& workspace, const SetUpContext& context, bool packed) {
    const TriangleView planned = planTriangle(m_job.a.n, workspace.device().multiprocessors);
    TriangleView& triangle = m_job.triangle =
        withSums(planned, workspace.triangleSums(sumCount(planned)));
    if (packed) {
        m_packedTriangle = packTriangle(triangle, m_job.a.values, context);
    }
    const int held =
        workspace.mode() == Mode::Persistent ? heldUnits(triangle, workspace.device()) : 0;
    triangle.cachedShare = context.cachedShare(
        1 + 8.0 * TriangleView::kUnitValues * (triangle.unitsPerBlock - held) * triangle.blocks(),
        8.0 * static_cast<double>(sumCount(triangle)));
}

void ReadyJob::planKernels(Workspace& workspace, Index longestRow) {
    if (VendorProduct* vendor = workspace.vendor()) {
        vendor->bind(m_job);
    }
    if (workspace.mode() == Mode::Persistent) {
        m_plan = readyPersistentPlan(workspace, m_job, longestRow);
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
