#pragma once

// Kernels that keep the policy on the device. The last block of each reduction takes the next
// decision, and a kernel whose work is not due does nothing, so they can be enqueued ahead.

#include "solvers/cuda/job.hpp"

#include <cuda_runtime_api.h>

#include <span>
#include <vector>

namespace solverscope::cuda {

/// A kernel whose first argument is the Control.
struct Kernel {
    const void* function = nullptr;
    int blocks = 0;
    int threads = kBlockThreads;
    const void* argument = nullptr; ///< Its second, if it has one.
    const char* range = nullptr;    ///< Neighbours with the same name share an NVTX range.
    std::size_t sharedBytes = 0;

    bool operator==(const Kernel&) const = default;
};

using Kernels = std::vector<Kernel>;

void launchAll(std::span<const Kernel> kernels, Control* control, cudaStream_t stream);

/// The kernels of a solve. Apart from those of a multigrid cycle, they depend only on the sizes of
/// a job, and read the rest from the Control.
struct LoopKernels {
    int vectorBlocks = 0;
    Kernels residual;
    Kernel confirm; ///< It may follow a true residual.
    Kernels restart;
    Kernels iteration;

    bool operator==(const LoopKernels&) const = default;
};

struct LoopShape {
    int vectorBlocks = 0;
    int productBlocks = 0;
    int chunkBlocks = 0;
};

LoopKernels loopKernels(const Job& job, const LoopShape& shape, const Kernels& cycle);

/// Sets x, and stores the job in the Control.
void enqueueStart(const Job& job, Control* control, int blocks, cudaStream_t stream);

/// For a graph: these take the handles of the loop over restarts and the loop over iterations after
/// the Control, and set both. The second replaces the last kernel of an iteration.
Kernel steeringKernel();
Kernel steeringAdvanceKernel(int blocks);

} // namespace solverscope::cuda
