#pragma once

#include "solvers/cuda/kernels/device_kernels.hpp"

namespace solverscope::cuda {

// These kernels run if the Control says that a cycle is due, or if there is no Control. Their
// arguments have to outlive them.

/// One kernel, or two if its matrix has chunks.
Kernels passKernels(const DevicePass& step, int multiprocessors);

Kernel smallLevelsKernel(const CycleView& cycle);

} // namespace solverscope::cuda
