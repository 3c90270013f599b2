#include "solvers/cuda/snapshot.hpp"

#include "solvers/cuda/nvtx_range.hpp"

namespace solverscope::cuda {

Snapshot::Snapshot(const MatrixView& a, const Options& options, Workspace& workspace) {
    const NvtxRange range("cg:snapshot");
    // The caller may still be filling the matrix on this stream.
    check(cudaStreamSynchronize(workspace.stream()), "waiting for the matrix");
    const auto nnz = static_cast<std::size_t>(a.nnz);
    m_values = DeviceArray<double>(std::span(a.values, nnz));
    if (a.format == Format::Csr) {
        m_rowStarts = DeviceArray<Index>(std::span(a.rowStarts, a.n + std::size_t{1}));
        m_columns = DeviceArray<Index>(std::span(a.columns, nnz));
    }
    MatrixView copy = a;
    copy.values = m_values.data();
    copy.rowStarts = m_rowStarts.data();
    copy.columns = m_columns.data();
    m_ready = std::make_unique<ReadyJob>(workspace, copy, options, Lifetime::ManySolves);
    check(cudaStreamSynchronize(workspace.stream()), "preparing the matrix");
}

} // namespace solverscope::cuda
