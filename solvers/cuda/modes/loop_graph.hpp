#pragma once

#include "solvers/cuda/kernels/device_kernels.hpp"

#include <memory>

namespace solverscope::cuda {

/// The CG loop as a CUDA graph with two nested device-side loops:
///
///     while (not stopped) { true residual; restart; while (iterating) { iteration } }
///
/// Without a multigrid cycle it knows nothing of the matrix or the vectors, so a session may keep
/// it like any other handle.
class LoopGraph {
public:
    LoopGraph(Control* control, const LoopKernels& loop);

    /// Never true with a cycle, whose arguments may have changed in place.
    [[nodiscard]] bool runs(const LoopKernels& loop) const;
    void launch(cudaStream_t stream) const;

private:
    LoopKernels m_loop;
    std::unique_ptr<CUgraph_st, decltype(&cudaGraphDestroy)> m_graph{nullptr, cudaGraphDestroy};
    std::unique_ptr<CUgraphExec_st, decltype(&cudaGraphExecDestroy)> m_executable{
        nullptr, cudaGraphExecDestroy};
};

} // namespace solverscope::cuda
