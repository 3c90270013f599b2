// A solve of any size in one launch: the phases over global memory, with a barrier of the whole
// grid after each.

#include "solvers/cuda/kernels/phases.cuh"
#include "solvers/cuda/persistent/persistent_plan.hpp"
#include "solvers/cuda/persistent/recorder.cuh"

#include <cooperative_groups.h>

namespace solverscope::cuda {
namespace {

struct GridDriver : Recorder {
    unsigned turn = 0;

    template <class Phase>
    __device__ typename Phase::Sums run(const Coefficients& c) {
        const auto sums = blockTotals(Phase::run(job, c));
        // Two sets of partials alternate, so that one barrier is enough.
        double* partials = job.partials + (turn ^= 1) * kMostTotals * gridDim.x;
        if (threadIdx.x == 0) {
            storePartials(partials, sums);
        }
        cooperative_groups::this_grid().sync();
        return gatherPartials<typename Phase::Sums>(partials);
    }

    /// There is nothing to restore, since the vectors stay in global memory.
    __device__ static void resume() {}

    __device__ void advance(const Coefficients& c) const {
        AdvancePhase::run(job, c);
        cooperative_groups::this_grid().sync();
    }
};

__global__ void __launch_bounds__(kStreamingThreads, 1)
    streamingSolve(const __grid_constant__ Job job, const __grid_constant__ PersistentShape) {
    PhaseOperations<GridDriver> ops{{{job}}};
    ops.report(runLaunch(ops));
}

} // namespace

const void* streamingKernel() {
    return reinterpret_cast<const void*>(&streamingSolve);
}

} // namespace solverscope::cuda
