#include "solvers/cuda/snapshot.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/cuda/kernels/jacobi.hpp"
#include "solvers/cuda/kernels/survey.hpp"
#include "solvers/cuda/nvtx_range.hpp"

namespace solverscope::cuda {
namespace {

/// A slice gives each row one thread, which fills a GPU only if there are many rows.
constexpr Index kFewestRowsToSlice = 50'000;

/// The costs are in bytes moved: 8 for a value, or 12 with its own index. CSR also wastes lanes.
constexpr SlicingCosts kWarpSlicing{.height = 32, .scattered = 1.5, .csr = 2};

} // namespace

Snapshot::Snapshot(const MatrixView& a, Preconditioner preconditioner, const Workspace& workspace) {
    const NvtxRange range("cg:snapshot");
    // The caller may still be filling the matrix on this stream.
    check(cudaStreamSynchronize(workspace.stream()), "waiting for the matrix");
    const auto nnz = static_cast<std::size_t>(a.nnz);
    m_values = DeviceArray<double>(std::span(a.values, nnz));
    if (a.format == Format::Csr) {
        m_rowStarts = DeviceArray<Index>(std::span(a.rowStarts, a.n + std::size_t{1}));
        m_columns = DeviceArray<Index>(std::span(a.columns, nnz));
    }
    m_job = workspace.jobFor(
        {a.format, a.n, a.nnz, m_values.data(), m_rowStarts.data(), m_columns.data()});
    if (usesJacobi(preconditioner)) {
        const NvtxRange jacobi("cg:jacobi");
        requirePositiveDiagonal(m_job.a, workspace.stream());
        m_inverseDiagonal = invertDiagonal(m_job.a, workspace.stream());
        m_job.d = m_inverseDiagonal.data();
    }
    const MatrixFacts facts = surveyMatrix(workspace, m_job);
    m_longestRow = facts.longestRow;
    m_job.largestDiagonal = facts.largestDiagonal;
    if (a.format == Format::Csr && a.n >= kFewestRowsToSlice && workspace.vendor() == nullptr) {
        addSlicedLayout();
    }
}

void Snapshot::addSlicedLayout() {
    const Matrix host{Format::Csr, m_job.a.n, m_values.toHost(), m_rowStarts.toHost(),
                      m_columns.toHost()};
    if (const auto sliced = sliceMatrix(host.view(), kWarpSlicing)) {
        m_slices = DeviceArray<Slice>(sliced->slices);
        m_sliceValues = DeviceArray<double>(sliced->values);
        m_sliceIndexes = DeviceArray<Index>(sliced->indexes);
        m_job.sliced = {m_slices.data(), m_sliceValues.data(), m_sliceIndexes.data()};
        m_job.lanesPerRow = 1;
    }
}

} // namespace solverscope::cuda
