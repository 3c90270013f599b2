#pragma once

#include "solvers/cuda/kernels/slice_sums.cuh"

namespace solverscope::cuda {

/// The warps that share a product.
struct Warps {
    Index own;
    Index count;

    /// The shuffle tells the compiler that the whole warp has one value, so that it need not
    /// provide for lanes that take different branches.
    __device__ static Warps ofBlock() {
        return {static_cast<Index>(__shfl_sync(kWholeWarp, threadIdx.x / 32, 0)),
                static_cast<Index>(blockDim.x / 32)};
    }

    __device__ static Warps ofGrid() {
        const Warps block = ofBlock();
        return {static_cast<Index>(blockIdx.x) * block.count + block.own,
                static_cast<Index>(gridDim.x) * block.count};
    }
};

/// A slice has too few loads to hide the latency of DRAM. So L2 is asked ahead for the start of its
/// storage, and for its rows of x.
template <class Value>
__device__ void prefetchSlice(const SlicedView& a, const WarpSlice& slice, Index index,
                              const Value* x) {
    constexpr unsigned kLineBytes = 128;
    constexpr unsigned kFirstLaneOfX = 30;
    const unsigned lane = threadIdx.x % 32;
    const Index row =
        min((index << (5 - a.laneShift)) + static_cast<Index>(16 * (lane % 2)), a.rows - 1);
    const void* address = lane < kFirstLaneOfX
                              ? static_cast<const void*>(a.storage + kSliceAlignment * slice.start +
                                                         kLineBytes * lane)
                              : x + row;
    if (lane >= kFirstLaneOfX || kLineBytes * lane < slice.bytes(sizeof(Value))) {
        asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
    }
}

/// The headers of a warp's slices. Each lane loads one, so that 32 take one wait for memory.
class SliceHeaders {
public:
    __device__ SliceHeaders(const SlicedView& a, Index end, Warps warps)
        : m_slices(reinterpret_cast<const int4*>(a.slices)), m_last(end - 1),
          m_stride(warps.count) {}

    /// It has to be asked for each of the warp's slices in turn. Past the end, it gives the last.
    __device__ WarpSlice next(Index index) {
        const auto lane = static_cast<int>(m_taken++ % 32);
        if (lane == 0) {
            m_own = __ldg(m_slices +
                          min(index + static_cast<Index>(threadIdx.x % 32) * m_stride, m_last));
        }
        const auto word = [&](int own) { return __shfl_sync(kWholeWarp, own, lane); };
        const int shape = word(m_own.w);
        return {static_cast<std::uint32_t>(word(m_own.x)), word(m_own.y), word(m_own.z),
                static_cast<std::uint8_t>(shape), static_cast<SliceKind>(shape >> 8 & 0xff)};
    }

private:
    const int4* m_slices;
    Index m_last;
    Index m_stride;
    unsigned m_taken = 0;
    int4 m_own{}; ///< The bytes of a WarpSlice.
};

/// What says where a lane's entries are. It is loaded while the slice before is multiplied.
struct LanePattern {
    int length;
    int2 diagonal; ///< Only in a banded slice.
};

/// Calls `take(index, length, sum)` in every lane, with the lane's share of each slice from `begin`
/// to `end`.
template <int Steps, class Value, class Take>
__device__ void forEachSlice(const SlicedView& a, Index begin, Index end, Warps warps,
                             const Value* x, Take take) {
    Index index = begin + warps.own;
    if (index >= end) {
        return;
    }
    const MatrixReader read(a.cachedShare);
    SliceHeaders headers(a, end, warps);
    WarpSlice next{};
    LanePattern nextPattern{};
    const auto loadNext = [&](Index following) {
        next = headers.next(following);
        nextPattern.length = read(a.lengths + std::int64_t{32} * following + threadIdx.x % 32);
        if (next.banded()) {
            nextPattern.diagonal = ownDiagonal<Value>(a, next, 0);
        }
    };
    loadNext(index);
#pragma unroll 1
    for (; index < end; index += warps.count) {
        const WarpSlice slice = next;
        const LanePattern pattern = nextPattern;
        const Index following = index + warps.count;
        loadNext(min(following, end - 1));
        if (a.prefetches && following < a.rowSlices) {
            prefetchSlice(a, next, following, x);
        }
        const Value* values = valuesOf<Value>(a, slice);
        const int stored = pattern.length == kLongRow ? 0 : pattern.length;
        take(index, pattern.length,
             slice.banded() ? bandedSum(read, a, slice, pattern.diagonal, x)
             : slice.kind == SliceKind::Near
                 ? gatheredSum<Steps, std::uint16_t>(read, slice, values, stored, x)
                 : gatheredSum<Steps, Index>(read, slice, values, stored, x));
    }
}

/// The stage that has to be complete before slicedProduct starts, if there are chunks.
template <class Value>
__device__ void multiplyChunks(const SlicedView& a, Warps warps, const Value* x) {
    forEachSlice<kStepsAtOnce>(a, a.rowSlices, a.rowSlices + a.chunks, warps, x,
                               [&](Index index, int, Value share) {
                                   const Value sum = groupSum(share, 32);
                                   if (threadIdx.x % 32 == 0) {
                                       a.chunkSums[index - a.rowSlices] = sum;
                                   }
                               });
}

/// Calls `take(row, value)` once for each row, in one thread.
template <int Steps = kStepsAtOnce, class Value, class Take>
__device__ void slicedProduct(const SlicedView& a, Warps warps, const Value* x, Take take) {
    const auto lane = static_cast<Index>(threadIdx.x % 32);
    const int lanes = 1 << a.laneShift;
    forEachSlice<Steps>(a, 0, a.rowSlices, warps, x, [&](Index index, int length, Value share) {
        const Index row = (index << (5 - a.laneShift)) + (lane >> a.laneShift);
        const bool leads = (lane & (lanes - 1)) == 0 && row < a.rows;
        Value sum = groupSum(share, lanes);
        if (a.chunks > 0) {
            const bool due = leads && length == kLongRow;
            sum += static_cast<Value>(sumOfRange(a.chunkSums, due ? __ldg(a.chunkStarts + row) : 0,
                                                 due ? __ldg(a.chunkStarts + row + 1) : 0));
        }
        if (leads) {
            take(row, sum);
        }
    });
}

} // namespace solverscope::cuda
