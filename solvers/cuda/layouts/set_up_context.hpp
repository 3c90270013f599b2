#pragma once

#include "solvers/core/sparse.hpp"
#include "solvers/cuda/arena.hpp"
#include "solvers/cuda/runtime.hpp"

namespace solverscope::cuda {

/// Where a layout or a multigrid is built.
struct SetUpContext {
    cudaStream_t stream;
    DeviceFacts device;
    Arena& scratch; ///< It ends with the set-up.
    Arena& kept;

    template <class T>
    [[nodiscard]] Buffer<T> zero() const {
        Buffer<T> counter(1, scratch);
        check(cudaMemsetAsync(counter.data(), 0, sizeof(T), stream), "clearing a counter");
        return counter;
    }

    /// Turns n counts into n + 1 starts, and gives the last. Waits for the stream.
    Index scan(Index* counts, Index n) const;

    /// How much of a matrix can stay in L2 beside the vectors that an iteration passes over.
    [[nodiscard]] float cachedShare(double matrixBytes, double vectorBytes) const;
};

} // namespace solverscope::cuda
