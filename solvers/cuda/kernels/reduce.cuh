#pragma once

// Reductions whose order is fixed by the launch shape alone, so results repeat bit for bit.

#include "solvers/cuda/job.hpp"

namespace solverscope::cuda {

inline constexpr unsigned kWholeWarp = 0xffffffff;

/// `Sums` sums followed by `Maxima` maxima of magnitudes. Zero is neutral for both.
template <int Sums, int Maxima = 0>
struct Totals {
    static constexpr int kCount = Sums + Maxima;
    static_assert(kCount <= kMostTotals);

    double v[kCount] = {};

    __device__ static double combine(int i, double a, double b) {
        return i < Sums ? a + b : fmax(a, b);
    }
};

/// The sum over each group of `lanes` neighbouring lanes, in all of them.
template <class Value>
__device__ Value groupSum(Value value, int lanes) {
    for (int distance = lanes / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(kWholeWarp, value, distance);
    }
    return value;
}

/// The sum of the lane's own range of `terms`. The whole warp calls it, and helps with a long one.
__device__ inline double sumOfRange(const double* terms, Index begin, Index end) {
    constexpr Index kMostForOneLane = 4;
    const auto lane = static_cast<Index>(threadIdx.x % 32);
    double sum = 0;
#pragma unroll
    for (Index k = 0; k < kMostForOneLane; ++k) {
        sum += begin + k < end ? terms[begin + k] : 0;
    }
    for (unsigned many = __ballot_sync(kWholeWarp, end - begin > kMostForOneLane); many != 0;
         many &= many - 1) {
        const int owner = __ffs(static_cast<int>(many)) - 1;
        const Index last = __shfl_sync(kWholeWarp, end, owner);
        double share = 0;
#pragma unroll 1
        for (Index k = __shfl_sync(kWholeWarp, begin, owner) + lane; k < last; k += 32) {
            share += terms[k];
        }
        share = groupSum(share, 32);
        sum = lane == owner ? share : sum;
    }
    return sum;
}

/// `Count` sums over the warp at once: each step halves the sums in a lane while doubling the lanes
/// that each covers. Lane l ends with sum l·Count/32.
template <int Count, int Distance = 16>
__device__ double foldAcrossLanes(const double (&sums)[Count]) {
    if constexpr (Count == 1) {
        return groupSum(sums[0], 2 * Distance);
    } else {
        const bool upper = (threadIdx.x & Distance) != 0;
        double folded[Count / 2];
#pragma unroll
        for (int k = 0; k < Count / 2; ++k) {
            const double low = sums[k];
            const double high = sums[k + Count / 2];
            folded[k] =
                (upper ? high : low) + __shfl_xor_sync(kWholeWarp, upper ? low : high, Distance);
        }
        return foldAcrossLanes<Count / 2, Distance / 2>(folded);
    }
}

template <class T>
__device__ T warpTotals(T totals) {
#pragma unroll
    for (int distance = 16; distance > 0; distance /= 2) {
#pragma unroll
        for (int i = 0; i < T::kCount; ++i) {
            totals.v[i] =
                T::combine(i, totals.v[i], __shfl_xor_sync(kWholeWarp, totals.v[i], distance));
        }
    }
    return totals;
}

/// The totals over the block, in every thread.
template <class T>
__device__ T blockTotals(T totals) {
    __shared__ double perWarp[T::kCount][32];
    const unsigned lane = threadIdx.x % 32;
    totals = warpTotals(totals);
    __syncthreads(); // An earlier reduction may still be reading.
    if (lane == 0) {
#pragma unroll
        for (int i = 0; i < T::kCount; ++i) {
            perWarp[i][threadIdx.x / 32] = totals.v[i];
        }
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < T::kCount; ++i) {
        totals.v[i] = lane < blockDim.x / 32 ? perWarp[i][lane] : 0;
    }
    return warpTotals(totals);
}

template <class T>
__device__ void storePartials(double* partials, const T& totals) {
#pragma unroll
    for (int i = 0; i < T::kCount; ++i) {
        partials[i * gridDim.x + blockIdx.x] = totals.v[i];
    }
}

/// The totals over the partials of every block, in every thread of the calling block.
template <class T>
__device__ T gatherPartials(const double* partials) {
    T totals;
    for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x) {
#pragma unroll
        for (int i = 0; i < T::kCount; ++i) {
            totals.v[i] = T::combine(i, totals.v[i], __ldcg(&partials[i * gridDim.x + block]));
        }
    }
    return blockTotals(totals);
}

/// True in every thread of the block that is the last of the grid to call it. That block can then
/// read from L2 what the first thread of each block had written or seen.
__device__ inline bool arrivesLast(unsigned* arrivals) {
    bool last = false;
    if (threadIdx.x == 0) {
        __threadfence();
        last = atomicInc(arrivals, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    return __syncthreads_or(last) != 0;
}

/// Reduces over the grid without waiting: the block that arrives last adds up all the partials.
/// Returns true in one thread, once every thread has called it; that one holds the result.
template <class T>
__device__ bool finishGridTotals(const Job& job, T& totals) {
    totals = blockTotals(totals);
    if (gridDim.x > 1) {
        if (threadIdx.x == 0) {
            storePartials(job.partials, totals);
        }
        if (!arrivesLast(job.arrivals)) {
            return false;
        }
        totals = gatherPartials<T>(job.partials);
    }
    return threadIdx.x == 0;
}

/// Adds value² to the first three sums, at three scales of which one is always in range.
template <class T>
__device__ void addSquare(T& totals, double value) {
    totals.v[0] = fma(value, value, totals.v[0]);
    totals.v[1] = fma(value * 0x1p600, value * 0x1p600, totals.v[1]);
    totals.v[2] = fma(value * 0x1p-600, value * 0x1p-600, totals.v[2]);
}

/// The 2-norm from sums made by addSquare.
template <class T>
__host__ __device__ double normOf(const T& totals) {
    if (totals.v[0] <= 0x1p-900) {
        return sqrt(totals.v[1]) * 0x1p-600;
    }
    return isFinite(totals.v[0]) ? sqrt(totals.v[0]) : sqrt(totals.v[2]) * 0x1p600;
}

} // namespace solverscope::cuda
