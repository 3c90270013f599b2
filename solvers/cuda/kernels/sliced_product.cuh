#pragma once

#include "solvers/cuda/kernels/matrix_reader.cuh"
#include "solvers/cuda/kernels/reduce.cuh"

namespace solverscope::cuda {

/// The warps that share a product.
struct Warps {
    Index own;
    Index count;

    __device__ static Warps ofGrid() {
        return {static_cast<Index>((blockIdx.x * blockDim.x + threadIdx.x) / 32),
                static_cast<Index>(gridDim.x * blockDim.x / 32)};
    }

    __device__ static Warps ofBlock() {
        return {static_cast<Index>(threadIdx.x / 32), static_cast<Index>(blockDim.x / 32)};
    }
};

inline constexpr int kStepsAtOnce = 8;

template <class Offset, class Value>
__device__ Value gatheredSum(const MatrixReader& read, const WarpSlice& slice, const Value* values,
                             int length, const Value* x) {
    const auto* offsets = reinterpret_cast<const Offset*>(values + slice.values);
    const unsigned lowerLanes = (1U << threadIdx.x % 32) - 1;
    Value sum = 0;
    unsigned step = 0;
    for (int first = 0; first < slice.width; first += kStepsAtOnce) {
        Value entries[kStepsAtOnce];
        unsigned columns[kStepsAtOnce];
#pragma unroll
        for (int k = 0; k < kStepsAtOnce; ++k) {
            const bool has = first + k < length;
            const unsigned present = __ballot_sync(kWholeWarp, has);
            const unsigned place = step + __popc(present & lowerLanes);
            columns[k] = has ? read(offsets + place) : 0;
            entries[k] = has ? read(values + place) : 0;
            step += __popc(present);
        }
#pragma unroll
        for (int k = 0; k < kStepsAtOnce; ++k) {
            sum = fma(entries[k], first + k < length ? x[columns[k]] : 0, sum);
        }
    }
    return sum;
}

/// Lane k reads diagonal k and hands it round, so that all the diagonals take one load.
template <class Value>
__device__ Value bandedSum(const MatrixReader& read, const WarpSlice& slice, const Value* values,
                           const Value* x) {
    const auto* diagonals = reinterpret_cast<const int2*>(values + slice.values);
    const auto lane = static_cast<int>(threadIdx.x % 32);
    const int stride = slice.kind == SliceKind::Stencil ? 1 : 32;
    values += slice.kind == SliceKind::Stencil ? 0 : lane;
    Value sum = 0;
    for (int first = 0; first < slice.width; first += kStepsAtOnce) {
        const int2 own = first + lane < slice.width ? __ldg(diagonals + first + lane) : int2{};
        Value entries[kStepsAtOnce];
#pragma unroll
        for (int k = 0; k < kStepsAtOnce; ++k) {
            entries[k] = first + k < slice.width ? read(values + stride * (first + k)) : 0;
        }
        Value factors[kStepsAtOnce];
#pragma unroll
        for (int k = 0; k < kStepsAtOnce; ++k) {
            const int offset = __shfl_sync(kWholeWarp, own.x, k);
            factors[k] =
                (__shfl_sync(kWholeWarp, own.y, k) >> lane & 1) != 0 ? x[lane + offset] : 0;
        }
#pragma unroll
        for (int k = 0; k < kStepsAtOnce; ++k) {
            sum = fma(entries[k], factors[k], sum);
        }
    }
    return sum;
}

/// A banded slice has too few loads to hide the latency of DRAM. So L2 is asked for the rows of x
/// and the storage of the slice after `next`, at the place where even spacing would put it.
template <class Value>
__device__ void prefetchBanded(const SlicedView& a, const WarpSlice& slice, const WarpSlice& next,
                               const Value* x) {
    constexpr unsigned kUnitsInLine = 128 / kSliceAlignment;
    constexpr unsigned kFirstLaneOfX = 30;
    const unsigned lane = threadIdx.x % 32;
    const unsigned unit = min(2 * next.start - slice.start + kUnitsInLine * lane, a.storageUnits);
    const Index row =
        min(2 * next.base - slice.base + static_cast<Index>(16 * (lane % 2)), a.rows - 1);
    const void* address = lane < kFirstLaneOfX
                              ? static_cast<const void*>(a.storage + kSliceAlignment * unit)
                              : x + row;
    if (lane >= kFirstLaneOfX || 128 * lane < next.values * sizeof(Value) + 256) {
        asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
    }
}

/// Calls `take(index, length, sum)` in every lane, with the lane's share of each slice from `begin`
/// to `end`. The next slice's header is loaded while this one is multiplied.
template <class Value, class Take>
__device__ void forEachSlice(const SlicedView& a, Index begin, Index end, Warps warps,
                             const Value* x, Take take) {
    const MatrixReader read(a.cachedShare);
    const std::uint8_t* lengths = a.lengths + threadIdx.x % 32;
    Index index = begin + warps.own;
    if (index >= end) {
        return;
    }
    WarpSlice next = a.slices[index];
    int nextLength = __ldg(lengths + std::int64_t{32} * index);
    for (; index < end; index += warps.count) {
        const WarpSlice slice = next;
        const int length = nextLength;
        const Index following = min(index + warps.count, end - 1);
        next = a.slices[following];
        nextLength = __ldg(lengths + std::int64_t{32} * following);
        const auto* values =
            reinterpret_cast<const Value*>(a.storage + kSliceAlignment * slice.start);
        const int stored = length == kLongRow ? 0 : length;
        const bool banded = slice.kind >= SliceKind::Diagonals;
        take(index, length,
             banded ? bandedSum(read, slice, values, x + slice.base)
             : slice.kind == SliceKind::Near
                 ? gatheredSum<std::uint16_t>(read, slice, values, stored, x + slice.base)
                 : gatheredSum<Index>(read, slice, values, stored, x + slice.base));
        if (a.prefetches && banded && next.kind >= SliceKind::Diagonals) {
            prefetchBanded(a, slice, next, x);
        }
    }
}

/// The stage that has to be complete before slicedProduct starts, if there are chunks.
template <class Value>
__device__ void multiplyChunks(const SlicedView& a, Warps warps, const Value* x) {
    forEachSlice(a, a.rowSlices, a.rowSlices + a.chunks, warps, x,
                 [&](Index index, int, Value share) {
                     const Value sum = groupSum(share, 32);
                     if (threadIdx.x % 32 == 0) {
                         a.chunkSums[index - a.rowSlices] = sum;
                     }
                 });
}

/// The sum of the chunks of `row`, in the lanes that are `due`. The whole warp calls it, and helps
/// with a row of many chunks.
__device__ inline double chunksOfRow(const SlicedView& a, Index row, bool due) {
    constexpr Index kMostForOneLane = 4;
    const auto lane = static_cast<Index>(threadIdx.x % 32);
    const Index begin = due ? __ldg(a.chunkStarts + row) : 0;
    const Index end = due ? __ldg(a.chunkStarts + row + 1) : 0;
    double sum = 0;
#pragma unroll
    for (Index k = 0; k < kMostForOneLane; ++k) {
        sum += begin + k < end ? a.chunkSums[begin + k] : 0;
    }
    for (unsigned many = __ballot_sync(kWholeWarp, end - begin > kMostForOneLane); many != 0;
         many &= many - 1) {
        const int owner = __ffs(static_cast<int>(many)) - 1;
        const Index last = __shfl_sync(kWholeWarp, end, owner);
        double share = 0;
        for (Index chunk = __shfl_sync(kWholeWarp, begin, owner) + lane; chunk < last;
             chunk += 32) {
            share += a.chunkSums[chunk];
        }
        share = groupSum(share, 32);
        sum = lane == owner ? share : sum;
    }
    return sum;
}

/// Calls `take(row, value)` once for each row, in one thread.
template <class Value, class Take>
__device__ void slicedProduct(const SlicedView& a, Warps warps, const Value* x, Take take) {
    const auto lane = static_cast<Index>(threadIdx.x % 32);
    const int lanes = 1 << a.laneShift;
    forEachSlice(a, 0, a.rowSlices, warps, x, [&](Index index, int length, Value share) {
        const Index row = (index << (5 - a.laneShift)) + (lane >> a.laneShift);
        const bool leads = (lane & (lanes - 1)) == 0 && row < a.rows;
        Value sum = groupSum(share, lanes);
        if (a.chunks > 0) {
            sum += static_cast<Value>(chunksOfRow(a, row, leads && length == kLongRow));
        }
        if (leads) {
            take(row, sum);
        }
    });
}

} // namespace solverscope::cuda
