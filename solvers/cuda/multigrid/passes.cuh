#pragma once

#include "solvers/cuda/kernels/sliced_product.cuh"

namespace solverscope::cuda {

/// The chunks of its matrix have to be multiplied before.
__device__ inline void runPass(const DevicePass& step, Warps warps) {
    slicedProduct(step.matrix, warps, step.pass.product.values,
                  [&](Index row, float sum) { step.pass.out[row] = step.pass.result(sum, row); });
}

/// Runs passes one after another, with a `barrier()` of the warps after each stage.
template <class Barrier>
__device__ void runPasses(const DevicePass* begin, const DevicePass* end, Warps warps,
                          Barrier barrier) {
    for (; begin != end; ++begin) {
        const DevicePass step = *begin;
        if (step.matrix.chunks > 0) {
            multiplyChunks(step.matrix, warps, step.pass.product.values);
            barrier();
        }
        runPass(step, warps);
        barrier();
    }
}

/// Called by one block.
__device__ inline void runSmallLevels(const CycleView& cycle) {
    runPasses(cycle.passes + cycle.smallBegin, cycle.passes + cycle.smallEnd, Warps::ofBlock(),
              [] { __syncthreads(); });
}

} // namespace solverscope::cuda
