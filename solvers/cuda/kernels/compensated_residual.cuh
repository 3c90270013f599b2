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

/// The share of thread `own` among the `threads` that work on a row. The loads of several entries
/// are in flight together.
__device__ inline CompensatedSum threadsShare(const Job& job, Index row, unsigned own,
                                              unsigned threads) {
    constexpr unsigned kAtOnce = 8;
    const MatrixView& a = job.a;
    const bool dense = a.format == Format::Dense;
    const std::int64_t begin = dense ? std::int64_t{row} * a.n : a.rowStarts[row];
    const auto length = static_cast<unsigned>(dense ? a.n : a.rowStarts[row + 1] - begin);
    CompensatedSum residual{own == 0 ? job.b[row] : 0};
    for (unsigned first = own; first < length; first += kAtOnce * threads) {
        double values[kAtOnce];
        double factors[kAtOnce];
#pragma unroll
        for (unsigned k = 0; k < kAtOnce; ++k) {
            const unsigned entry = first + k * threads < length ? first + k * threads : first;
            values[k] = __ldg(a.values + begin + entry);
            factors[k] =
                job.x[dense ? static_cast<Index>(entry) : __ldg(a.columns + begin + entry)];
        }
#pragma unroll
        for (unsigned k = 0; k < kAtOnce; ++k) {
            if (first + k * threads < length) {
                residual.subtractProduct(values[k], factors[k]);
            }
        }
    }
    return residual;
}

/// The calling warp's share of a row that `threads` threads work on, in its first lane.
__device__ inline CompensatedSum shareOfResidual(const Job& job, Index row, unsigned threads) {
    return warpSum(threadsShare(job, row, threadIdx.x % threads, threads));
}

/// Called by a whole block. The residual is in its first thread.
__device__ inline double residualByBlock(const Job& job, Index row) {
    __shared__ double ofWarps[2][32];
    const unsigned lane = threadIdx.x % 32;
    const CompensatedSum share = shareOfResidual(job, row, blockDim.x);
    __syncthreads(); // An earlier row may still be read.
    if (lane == 0) {
        ofWarps[0][threadIdx.x / 32] = share.sum;
        ofWarps[1][threadIdx.x / 32] = share.error;
    }
    __syncthreads();
    return warpSum(lane < blockDim.x / 32 ? CompensatedSum{ofWarps[0][lane], ofWarps[1][lane]}
                                          : CompensatedSum{})
        .value();
}

/// Called by the whole grid. It calls `take(row, value)` once for each row, in one thread.
template <class Take>
__device__ void forEachCompensatedResidual(const Job& job, Take take) {
    constexpr Index kLongestForThread = 64;
    constexpr Index kLongestForWarp = 4096;
    const MatrixView& a = job.a;
    const auto byWarp = [&](Index row) {
        if (const double residual = shareOfResidual(job, row, 32).value(); threadIdx.x % 32 == 0) {
            take(row, residual);
        }
    };
    const auto n = static_cast<unsigned>(a.n);
    const unsigned threads = gridDim.x * blockDim.x;
    if (a.format == Format::Dense) {
        for (unsigned row = threadIdx.x / 32 * gridDim.x + blockIdx.x; row < n;
             row += threads / 32) {
            byWarp(static_cast<Index>(row));
        }
        return;
    }
    const auto lengthOf = [&](unsigned row) {
        return row < n ? a.rowStarts[row + 1] - a.rowStarts[row] : -1;
    };
    bool sawHuge = false;
    for (unsigned first = blockIdx.x * blockDim.x; first < n; first += threads) {
        const auto row = static_cast<Index>(first + threadIdx.x);
        const Index length = lengthOf(row);
        sawHuge = sawHuge || length > kLongestForWarp;
        if (length >= 0 && length <= kLongestForThread) {
            take(row, threadsShare(job, row, 0, 1).value());
        }
        for (unsigned due =
                 __ballot_sync(kWholeWarp, length > kLongestForThread && length <= kLongestForWarp);
             due != 0; due &= due - 1) {
            byWarp(__shfl_sync(kWholeWarp, row, __ffs(static_cast<int>(due)) - 1));
        }
    }
    // The longest rows come last, so that the warps need not wait for each other before.
    if (__syncthreads_or(sawHuge) == 0) {
        return;
    }
    __shared__ unsigned hugeLanes[32];
    for (unsigned first = blockIdx.x * blockDim.x; first < n; first += threads) {
        const unsigned own =
            __ballot_sync(kWholeWarp, lengthOf(first + threadIdx.x) > kLongestForWarp);
        if (__syncthreads_or(own != 0) == 0) {
            continue;
        }
        if (threadIdx.x % 32 == 0) {
            hugeLanes[threadIdx.x / 32] = own;
        }
        __syncthreads();
        for (unsigned warp = 0; warp < blockDim.x / 32; ++warp) {
            for (unsigned due = hugeLanes[warp]; due != 0; due &= due - 1) {
                const auto row =
                    static_cast<Index>(first + 32 * warp + __ffs(static_cast<int>(due)) - 1);
                if (const double residual = residualByBlock(job, row); threadIdx.x == 0) {
                    take(row, residual);
                }
            }
        }
    }
}

} // namespace solverscope::cuda
