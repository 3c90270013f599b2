#pragma once

#include "solvers/cuda/kernels/device_kernels.hpp"

#include <memory>

namespace solverscope::cuda {

/// The CG loop as a CUDA graph with two nested device-side loops:
///
///     while (not stopped) { true residual; restart; while (iterating) { iteration } }
///
/// It knows nothing of the matrix or the vectors, so a session may keep it like any other handle.
class LoopGraph {
public:
    LoopGraph(Control* control, const LoopShape& shape);

    [[nodiscard]] const LoopShape& shape() const { return m_shape; }
    void launch(cudaStream_t stream) const;

private:
    LoopShape m_shape;
    std::unique_ptr<CUgraph_st, decltype(&cudaGraphDestroy)> m_graph{nullptr, cudaGraphDestroy};
    std::unique_ptr<CUgraphExec_st, decltype(&cudaGraphExecDestroy)> m_executable{
        nullptr, cudaGraphExecDestroy};
};

} // namespace solverscope::cuda
