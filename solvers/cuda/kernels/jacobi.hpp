#pragma once

#include "solverscope/device_array.hpp"
#include "solverscope/matrix.hpp"

#include <cuda_runtime_api.h>

namespace solverscope::cuda {

/// Enqueues the inverse of the diagonal. An entry that is not positive gives NaN, which ends a
/// solve as NonFinite; nothing has to be read back to check for it beforehand.
DeviceArray<double> invertDiagonal(const MatrixView& a, cudaStream_t stream);

/// Throws Error naming the first row whose diagonal is not positive, if there is one.
void requirePositiveDiagonal(const MatrixView& a, cudaStream_t stream);

/// It fails if this build has no code for the current GPU, or an earlier fault has ended its use.
cudaError_t loadOneKernel();

} // namespace solverscope::cuda
