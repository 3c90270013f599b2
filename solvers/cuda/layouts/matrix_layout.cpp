#include "solvers/cuda/layouts/matrix_layout.hpp"

#include "solvers/cuda/layouts/triangle.hpp"
#include "solvers/cuda/persistent/persistent_plan.hpp"

namespace solverscope::cuda {
namespace {

/// Below these sizes, a product takes no longer than the second stage or the new layout would.
constexpr Index kMostRowsReadWhole = 2048;
constexpr std::int64_t kFewestEntriesToSlice = 100'000;

/// In plain CSR, a row with more entries holds up the others for longer than slicing takes.
constexpr Index kLongestPlainRow = 8192;

} // namespace

bool canBeSliced(const Job& job) {
    return job.a.format == Format::Csr && job.a.nnz >= kFewestEntriesToSlice && !job.productGiven;
}

MatrixLayout::MatrixLayout(Job& job, Lifetime lifetime, Index longestRow, Workspace& workspace,
                           const SetUpContext& context) {
    const bool kept = lifetime == Lifetime::ManySolves;
    if (canBeSliced(job)) {
        // Tiles would take from L1 what the passes of a cycle need.
        if (kept && !job.hasCycle() && suitsTiles(sparseView(job.a), context)) {
            job.tiled = m_tiled.emplace(sparseView(job.a), context).view();
        } else if (kept || job.hasCycle() || longestRow > kLongestPlainRow) {
            addSlices(job, workspace.mode(), context);
        }
    } else if (job.a.format == Format::Dense && job.a.n > kMostRowsReadWhole && !job.productGiven) {
        addTriangle(job, lifetime, workspace, context);
    }
}

void MatrixLayout::addSlices(Job& job, Mode mode, const SetUpContext& context) {
    job.sliced = m_sliced.emplace(sparseView(job.a), Scaling{}, context).view();
    job.lanesPerRow = 1 << job.sliced.laneShift;
    // The kernels of the other modes have twice the warps, and lose by it.
    job.sliced.prefetches =
        mode == Mode::Persistent && 4 * sizeof(double) * job.a.n > context.device.cacheBytes;
}

void MatrixLayout::addTriangle(Job& job, Lifetime lifetime, Workspace& workspace,
                               const SetUpContext& context) {
    const TriangleView planned = planTriangle(job.a.n, context.device.multiprocessors);
    TriangleView& triangle = job.triangle =
        withSums(planned, workspace.triangleSums(sumCount(planned)));
    if (lifetime == Lifetime::ManySolves) {
        m_packedTriangle = packTriangle(triangle, job.a.values, context);
    }
    const int held = workspace.mode() == Mode::Persistent ? heldUnits(triangle, context.device) : 0;
    triangle.cachedShare = context.cachedShare(
        1 + 8.0 * TriangleView::kUnitValues * (triangle.unitsPerBlock - held) * triangle.blocks(),
        8.0 * static_cast<double>(sumCount(triangle)));
}

} // namespace solverscope::cuda
