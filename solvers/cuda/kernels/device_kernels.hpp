#pragma once

// Kernels that keep the policy on the device. The last block of each reduction takes the next
// decision, and a kernel whose work is not due does nothing, so they can be enqueued ahead.

#include "solvers/cuda/job.hpp"

#include <cuda_runtime_api.h>

#include <array>

namespace solverscope::cuda {

/// A kernel whose first argument is the Control, on so many blocks of kBlockThreads threads. One
/// with no blocks is left out.
struct Kernel {
    const void* function = nullptr;
    int blocks = 0;
};

using Kernels = std::array<Kernel, 3>;

/// All that the kernels' launches depend on; the rest of a job is read from the Control.
struct LoopShape {
    int vectorBlocks = 0;
    int productBlocks = 0;
    bool explicitForm = false;

    bool operator==(const LoopShape&) const = default;
};

/// Sets x, and stores the job in the Control.
void enqueueStart(const Job& job, Control* control, const LoopShape& shape, cudaStream_t stream);

Kernel residualKernel(const LoopShape& shape);
/// What may follow a true residual: its confirmation, and the restart.
Kernels restartKernels(const LoopShape& shape, bool confirm);
Kernels iterationKernels(const LoopShape& shape);

/// For a graph: these take the handles of the loop over restarts and the loop over iterations after
/// the Control, and set both. The second replaces the last of iterationKernels.
Kernel steeringKernel();
Kernel steeringAdvanceKernel(const LoopShape& shape);

} // namespace solverscope::cuda
