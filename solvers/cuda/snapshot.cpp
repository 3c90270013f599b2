#include "solvers/cuda/snapshot.hpp"

#include "solvers/cuda/nvtx_range.hpp"

namespace solverscope::cuda {

Snapshot::Snapshot(const MatrixView& a, Preconditioner preconditioner, const Limits& limits,
                   Workspace& workspace) {
    const NvtxRange range("cg:snapshot");
    // The caller may still be filling the matrix on this stream.
    check(cudaStreamSynchronize(workspace.stream()), "waiting for the matrix");
    m_ready =
        std::make_unique<ReadyJob>(workspace, a, preconditioner, limits, [&] { return copy(a); });
    check(cudaStreamSynchronize(workspace.stream()), "preparing the matrix");
}

MatrixView Snapshot::copy(const MatrixView& a) {
    const auto nnz = static_cast<std::size_t>(a.nnz);
    m_values = DeviceArray<double>(std::span(a.values, nnz));
    if (a.format == Format::Csr) {
        m_rowStarts = DeviceArray<Index>(std::span(a.rowStarts, a.n + std::size_t{1}));
        m_columns = DeviceArray<Index>(std::span(a.columns, nnz));
    }
    return {a.format, a.n, a.nnz, m_values.data(), m_rowStarts.data(), m_columns.data()};
}

} // namespace solverscope::cuda
