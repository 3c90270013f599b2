#include "solvers/cuda/kernels/jacobi.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/core/rows.hpp"
#include "solvers/cuda/job.hpp"
#include "solvers/cuda/runtime.hpp"

namespace solverscope::cuda {
namespace {

__global__ void diagonalKernel(MatrixView a, bool invert, double* out) {
    const auto row = static_cast<Index>(blockIdx.x * blockDim.x + threadIdx.x);
    if (row < a.n) {
        const double value = diagonalEntry(a, row);
        out[row] = !invert ? value : value > 0 ? 1 / value : nan("");
    }
}

DeviceArray<double> enqueueDiagonal(const MatrixView& a, bool invert, cudaStream_t stream) {
    DeviceArray<double> diagonal(static_cast<std::size_t>(a.n));
    diagonalKernel<<<(a.n + kBlockThreads - 1) / kBlockThreads, kBlockThreads, 0, stream>>>(
        a, invert, diagonal.data());
    return diagonal;
}

} // namespace

DeviceArray<double> invertDiagonal(const MatrixView& a, cudaStream_t stream) {
    return enqueueDiagonal(a, true, stream);
}

void requirePositiveDiagonal(const MatrixView& a, cudaStream_t stream) {
    const DeviceArray<double> onDevice = enqueueDiagonal(a, false, stream);
    check(cudaStreamSynchronize(stream), "reading the diagonal");
    const std::vector<double> diagonal = onDevice.toHost();
    for (Index row = 0; row < a.n; ++row) {
        if (diagonal[row] <= 0) {
            throwBadDiagonal(row, diagonal[row]);
        }
    }
}

cudaError_t loadOneKernel() {
    cudaFuncAttributes attributes{};
    cudaFuncGetAttributes(&attributes, diagonalKernel);
    return cudaGetLastError();
}

} // namespace solverscope::cuda
