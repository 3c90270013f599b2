#pragma once

// A lane's share of the product of one slice. The whole warp calls each function.

#include "solvers/cuda/kernels/matrix_reader.cuh"
#include "solvers/cuda/kernels/reduce.cuh"

namespace solverscope::cuda {

/// The steps of a slice whose loads are in flight together, in a kernel with 64 registers.
inline constexpr int kStepsAtOnce = 8;

/// A lane without an entry loads its neighbour's and leaves it out of the sum. That takes far fewer
/// instructions than to make each load conditional.
template <int Steps, class Offset, class Value>
__device__ Value gatheredSum(const MatrixReader& read, const WarpSlice& slice, const Value* values,
                             int length, const Value* x) {
    const auto* offsets = reinterpret_cast<const Offset*>(values + slice.values);
    const unsigned lowerLanes = (1U << threadIdx.x % 32) - 1;
    const auto last = static_cast<unsigned>(slice.values - 1);
    Value sum = 0;
    unsigned step = 0;
#pragma unroll 1
    for (int first = 0; first < slice.width; first += Steps) {
        Value entries[Steps];
        Index columns[Steps];
#pragma unroll
        for (int k = 0; k < Steps; ++k) {
            const unsigned present = __ballot_sync(kWholeWarp, k < length - first);
            const unsigned place = min(step + __popc(present & lowerLanes), last);
            columns[k] = read(offsets + place);
            entries[k] = read(values + place);
            step += __popc(present);
        }
        __syncwarp(); // Keeps the compiler from putting off any of those loads.
        Value factors[Steps];
#pragma unroll
        for (int k = 0; k < Steps; ++k) {
            factors[k] = x[slice.base + columns[k]];
        }
#pragma unroll
        for (int k = 0; k < Steps; ++k) {
            sum = k < length - first ? fma(entries[k], factors[k], sum) : sum;
        }
    }
    return sum;
}

template <class Value>
__device__ const Value* valuesOf(const SlicedView& a, const WarpSlice& slice) {
    return reinterpret_cast<const Value*>(a.storage + kSliceAlignment * slice.start);
}

/// Lane k reads diagonal `first` + k, so that all the diagonals take one load.
template <class Value>
__device__ int2 ownDiagonal(const SlicedView& a, const WarpSlice& slice, int first) {
    const auto* diagonals = reinterpret_cast<const int2*>(valuesOf<Value>(a, slice) + slice.values);
    return __ldg(diagonals + min(first + static_cast<int>(threadIdx.x % 32), slice.width - 1));
}

/// `own` is the lane's diagonal, counted from the first.
template <class Value>
__device__ Value bandedSum(const MatrixReader& read, const SlicedView& a, const WarpSlice& slice,
                           int2 own, const Value* x) {
    const auto lane = static_cast<int>(threadIdx.x % 32);
    const int stride = slice.kind == SliceKind::Stencil ? 1 : 32;
    const Value* values = valuesOf<Value>(a, slice) + (stride == 1 ? 0 : lane);
    Value sum = 0;
#pragma unroll 1
    for (int first = 0; first < slice.width; first += kStepsAtOnce) {
        if (first > 0 && first % 32 == 0) {
            own = ownDiagonal<Value>(a, slice, first);
        }
        Value entries[kStepsAtOnce];
#pragma unroll
        for (int k = 0; k < kStepsAtOnce; ++k) {
            entries[k] = read(values + stride * min(first + k, slice.width - 1));
        }
        const unsigned rows = (first & ~31) + lane < slice.width ? own.y : 0;
        Value factors[kStepsAtOnce];
        bool has[kStepsAtOnce];
#pragma unroll
        for (int k = 0; k < kStepsAtOnce; ++k) {
            const int offset = __shfl_sync(kWholeWarp, own.x, first + k);
            has[k] = (__shfl_sync(kWholeWarp, rows, first + k) & 1U << lane) != 0;
            factors[k] = x[has[k] ? slice.base + lane + offset : 0];
        }
#pragma unroll
        for (int k = 0; k < kStepsAtOnce; ++k) {
            sum = has[k] ? fma(entries[k], factors[k], sum) : sum;
        }
    }
    return sum;
}

} // namespace solverscope::cuda
