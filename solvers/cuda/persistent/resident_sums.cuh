#pragma once

// Reductions for kernels that keep a solve on the chip. They are bound by latency, so
// each is as few dependent steps as it can be.

#include "solvers/cuda/kernels/reduce.cuh"
#include "solvers/cuda/persistent/persistent_plan.hpp"

namespace solverscope::cuda {

inline constexpr int kResidentWarps = kBlockThreads / 32;

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
/// The calling lane's two elements of the 8×8 product of an 8×4 and a 4×8 matrix, each of which has
/// one element in every lane.
__device__ inline double2 warpMatrixProduct(double a, double b) {
    double2 product;
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%4, %4};"
                 : "=d"(product.x), "=d"(product.y)
                 : "d"(a), "d"(b), "d"(0.0));
    return product;
}
#endif

/// Sums within a warp. Where FP64 tensor cores are fast, a product with a matrix of ones does in
/// one instruction what takes two or three rounds of shuffles, and is still an ordinary FP64 sum.
struct WarpSums {
    bool tensorCores;

    /// Over each four neighbouring lanes, in all of them.
    __device__ double quad(double value) const {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
        if (tensorCores) {
            return warpMatrixProduct(value, 1).x;
        }
#endif
        return groupSum(value, 4);
    }

    __device__ double warp(double value) const {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
        if (tensorCores) {
            const double2 quads = warpMatrixProduct(1, value);
            return warpMatrixProduct(quads.x + quads.y, 1).x;
        }
#endif
        return groupSum(value, 32);
    }

    template <int Sums, int Maxima>
    __device__ Totals<Sums, Maxima> warp(Totals<Sums, Maxima> totals) const {
        if constexpr (Maxima == 0) {
            if (tensorCores) {
#pragma unroll
                for (int i = 0; i < Sums; ++i) {
                    totals.v[i] = warp(totals.v[i]);
                }
                return totals;
            }
        }
        return warpTotals(totals);
    }
};

/// Totals over a block of kBlockThreads threads, in every thread, with a single barrier. Two
/// buffers alternate, so that no second barrier has to protect the readers.
struct BlockSums {
    static constexpr unsigned kTotalBytes = kResidentWarps * sizeof(double);
    static constexpr unsigned kBufferBytes = 512;
    static_assert(kResidentWarps == 8 && kMostTotals * kTotalBytes <= kBufferBytes);

    WarpSums sums;
    unsigned buffer; ///< Addresses in shared memory: of the buffer in turn,
    unsigned own;    ///< and of this warp's place in it.
    bool writes;     ///< In one lane of each warp.

    __device__ explicit BlockSums(bool tensorCores) : sums{tensorCores} {
        alignas(2 * kBufferBytes) __shared__ char buffers[2 * kBufferBytes];
        buffer = static_cast<unsigned>(__cvta_generic_to_shared(buffers));
        own = buffer + threadIdx.x / 32 * static_cast<unsigned>(sizeof(double));
        // The shuffles keep both addresses in registers. Otherwise the compiler recomputes them for
        // every sum, from special registers that are slow to read.
        buffer = __shfl_sync(kWholeWarp, buffer, 0);
        own = __shfl_sync(kWholeWarp, own, 0);
        writes = __shfl_xor_sync(kWholeWarp, threadIdx.x % 32, 1) == 1;
    }

    template <int Sums, int Maxima>
    __device__ Totals<Sums, Maxima> operator()(Totals<Sums, Maxima> totals) {
        buffer ^= kBufferBytes;
        own ^= kBufferBytes;
        totals = sums.warp(totals);
#pragma unroll
        for (unsigned i = 0; i < Sums + Maxima; ++i) {
            if (writes) {
                asm volatile("st.shared.f64 [%0], %1;"
                             :
                             : "r"(own + i * kTotalBytes), "d"(totals.v[i])
                             : "memory");
            }
        }
        __syncthreads();
#pragma unroll
        for (unsigned i = 0; i < Sums + Maxima; ++i) {
            const auto both = [i](double a, double b) {
                return Totals<Sums, Maxima>::combine(static_cast<int>(i), a, b);
            };
            const auto pair = [&](unsigned k) {
                double2 two;
                asm volatile("ld.shared.v2.f64 {%0, %1}, [%2];"
                             : "=d"(two.x), "=d"(two.y)
                             : "r"(buffer + i * kTotalBytes + 16 * k)
                             : "memory");
                return both(two.x, two.y);
            };
            totals.v[i] = both(both(pair(0), pair(1)), both(pair(2), pair(3)));
        }
        return totals;
    }
};

} // namespace solverscope::cuda
