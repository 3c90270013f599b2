#pragma once

#include "solvers/cuda/persistent/block_exchange.cuh"

namespace solverscope::cuda {

struct GridTotalsMemory {
    double ofWarps[kMostTotals][32];
    double ofBlocks[kMostTotals][32];
};

__device__ inline GridTotalsMemory& gridTotalsMemory() {
    __shared__ GridTotalsMemory memory;
    return memory;
}

/// Stores the totals of the calling warp in its column of `shared`.
template <class T>
__device__ void storeWarpTotals(const WarpSums& sums, T totals, double (&shared)[kMostTotals][32]) {
    __syncwarp();
    totals = sums.warp(totals);
#pragma unroll
    for (int i = 0; i < T::kCount; ++i) {
        if (threadIdx.x % 32 == 0) {
            shared[i][threadIdx.x / 32] = totals.v[i];
        }
    }
}

template <class T>
__device__ T totalsOfWarps(const WarpSums& sums, const double (&shared)[kMostTotals][32],
                           unsigned warps) {
    T totals;
#pragma unroll
    for (int i = 0; i < T::kCount; ++i) {
        totals.v[i] = threadIdx.x % 32 < warps ? shared[i][threadIdx.x % 32] : 0;
    }
    return sums.warp(totals);
}

/// The totals over a grid that has no more blocks than a block has threads, in every thread. It is
/// also a barrier: each block releases its writes with its totals, and one thread of every block
/// acquires them.
template <class T>
__device__ T gridTotals(BlockExchange& exchange, ExchangeSlot* bothSets, const WarpSums& sums,
                        T totals) {
    auto& [ofWarps, ofBlocks] = gridTotalsMemory();
    const auto blocks = static_cast<int>(gridDim.x);
    exchange.nextRound();
    ExchangeSlot* slots = exchange.slots(bothSets, kMostTotals * blocks);
    storeWarpTotals(sums, totals, ofWarps);
    __syncthreads();
    if (threadIdx.x < 32) {
        totals = totalsOfWarps<T>(sums, ofWarps, blockDim.x / 32);
        if (threadIdx.x == 0) {
            asm volatile("fence.acq_rel.gpu;" ::: "memory");
#pragma unroll
            for (int i = 0; i < T::kCount; ++i) {
                exchange.send(slots + i * blocks + blockIdx.x, totals.v[i]);
            }
        }
    }
    const unsigned readingWarps = (gridDim.x + 31) / 32;
    if (threadIdx.x / 32 < readingWarps) {
        const ExchangeSlot* own = threadIdx.x < gridDim.x ? slots + threadIdx.x : nullptr;
        exchange.receive(totals.v,
                         [&](int i) { return own != nullptr ? own + i * blocks : nullptr; });
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12080
        asm volatile("fence.acquire.gpu;" ::: "memory");
#else
        asm volatile("fence.acq_rel.gpu;" ::: "memory");
#endif
        storeWarpTotals(sums, totals, ofBlocks);
    }
    __syncthreads();
    return totalsOfWarps<T>(sums, ofBlocks, readingWarps);
}

} // namespace solverscope::cuda
