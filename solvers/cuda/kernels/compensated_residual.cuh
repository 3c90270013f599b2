#pragma once

// b − A·x in twice the precision. A long row is shared out, so that it does not hold up the rest.

#include "solvers/core/rows.hpp"
#include "solvers/cuda/kernels/reduce.cuh"

namespace solverscope::cuda {

/// The sum over the warp, in its first lane.
__device__ inline CompensatedSum warpSum(CompensatedSum own) {
    for (int distance = 16; distance > 0; distance /= 2) {
        own.add(__shfl_down_sync(kWholeWarp, own.sum, distance),
                __shfl_down_sync(kWholeWarp, own.error, distance));
    }
    return own;
}

/// The calling warp's share of a row that `threads` threads work on, in its first lane.
__device__ inline CompensatedSum shareOfResidual(const Job& job, Index row, unsigned threads) {
    const auto own = static_cast<int>(threadIdx.x % threads);
    CompensatedSum residual{own == 0 ? job.b[row] : 0};
    residual.subtractRow(job.a, row, own, static_cast<int>(threads),
                         [&](Index j) { return job.x[j]; });
    return warpSum(residual);
}

/// Called by the whole grid. It calls `take(row, value)` once for each row, in one thread.
template <class Take>
__device__ void forEachCompensatedResidual(const Job& job, Take take) {
    constexpr Index kLongestForThread = 64;
    constexpr Index kLongestForWarp = 4096;
    __shared__ double ofWarps[2][32];
    const MatrixView& a = job.a;
    const unsigned lane = threadIdx.x % 32;
    const auto byWarp = [&](Index row) {
        if (const double residual = shareOfResidual(job, row, 32).value(); lane == 0) {
            take(row, residual);
        }
    };
    const auto n = static_cast<unsigned>(a.n);
    if (a.format == Format::Dense) {
        for (unsigned row = threadIdx.x / 32 * gridDim.x + blockIdx.x; row < n;
             row += gridDim.x * blockDim.x / 32) {
            byWarp(static_cast<Index>(row));
        }
        return;
    }
    const auto lengthOf = [&](unsigned row) {
        return row < n ? a.rowStarts[row + 1] - a.rowStarts[row] : -1;
    };
    for (unsigned first = blockIdx.x * blockDim.x; first < n; first += gridDim.x * blockDim.x) {
        const auto row = static_cast<Index>(first + threadIdx.x);
        const Index length = lengthOf(row);
        if (length >= 0 && length <= kLongestForThread) {
            take(row,
                 compensatedRowResidual(a, row, job.b[row], [&](Index j) { return job.x[j]; }));
        }
        for (unsigned due =
                 __ballot_sync(kWholeWarp, length > kLongestForThread && length <= kLongestForWarp);
             due != 0; due &= due - 1) {
            byWarp(__shfl_sync(kWholeWarp, row, __ffs(static_cast<int>(due)) - 1));
        }
        for (unsigned huge = first, left = __syncthreads_count(length > kLongestForWarp); left > 0;
             ++huge) {
            if (lengthOf(huge) <= kLongestForWarp) {
                continue;
            }
            --left;
            if (const CompensatedSum share =
                    shareOfResidual(job, static_cast<Index>(huge), blockDim.x);
                lane == 0) {
                ofWarps[0][threadIdx.x / 32] = share.sum;
                ofWarps[1][threadIdx.x / 32] = share.error;
            }
            __syncthreads();
            const CompensatedSum whole =
                warpSum(lane < blockDim.x / 32 ? CompensatedSum{ofWarps[0][lane], ofWarps[1][lane]}
                                               : CompensatedSum{});
            if (threadIdx.x == 0) {
                take(static_cast<Index>(huge), whole.value());
            }
            __syncthreads();
        }
    }
}

} // namespace solverscope::cuda
