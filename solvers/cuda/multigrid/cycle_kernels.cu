#include "solvers/cuda/multigrid/cycle_kernels.hpp"

#include "solvers/cuda/multigrid/passes.cuh"

#include <algorithm>

namespace solverscope::cuda {
namespace {

constexpr int kSmallLevelThreads = 1024;

__device__ bool isCycleDue(const Control* control) {
    return control == nullptr || control->cycleDue;
}

__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    cyclePass(const Control* control, const __grid_constant__ DevicePass step) {
    if (isCycleDue(control)) {
        runPass(step, Warps::ofGrid());
    }
}

__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    cycleChunks(const Control* control, const __grid_constant__ DevicePass step) {
    if (isCycleDue(control)) {
        multiplyChunks(step.matrix, Warps::ofGrid(), step.pass.product.values);
    }
}

__global__ void __launch_bounds__(kSmallLevelThreads, 1)
    cycleSmallLevels(const Control* control, const __grid_constant__ CycleView cycle) {
    if (isCycleDue(control)) {
        runSmallLevels(cycle);
    }
}

} // namespace

Kernels passKernels(const DevicePass& step, int multiprocessors) {
    const auto kernel = [&](auto* function, Index slices) {
        return Kernel{reinterpret_cast<const void*>(function),
                      std::min((slices - 1) / (kBlockThreads / 32) + 1,
                               kBlocksPerMultiprocessor * multiprocessors),
                      kBlockThreads, &step};
    };
    const Kernel rows = kernel(cyclePass, step.matrix.rowSlices);
    return step.matrix.chunks > 0 ? Kernels{kernel(cycleChunks, step.matrix.chunks), rows}
                                  : Kernels{rows};
}

Kernel smallLevelsKernel(const CycleView& cycle) {
    return {reinterpret_cast<const void*>(cycleSmallLevels), 1, kSmallLevelThreads, &cycle};
}

} // namespace solverscope::cuda
