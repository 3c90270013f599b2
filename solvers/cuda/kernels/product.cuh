#pragma once

// Products with a matrix that is read from global memory each time. Every function is called by the
// whole grid, and calls `take(row, value)` once for each row, in one thread.

#include "solvers/cuda/kernels/sliced_product.cuh"
#include "solvers/cuda/kernels/tiled_product.cuh"
#include "solvers/cuda/kernels/triangle_product.cuh"

namespace solverscope::cuda {

template <class Body>
__device__ void forEachElement(Index n, Body body) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < static_cast<unsigned>(n);
         i += gridDim.x * blockDim.x) {
        body(static_cast<Index>(i));
    }
}

/// The same for a pass that is bound by bandwidth: `load(i)` is called for `AtOnce` elements before
/// `apply(i, loaded)` is for any, so that their loads are in flight together.
template <int AtOnce, class Load, class Apply>
__device__ void streamElements(Index n, Load load, Apply apply) {
    const unsigned threads = gridDim.x * blockDim.x;
    const auto end = static_cast<unsigned>(n);
    for (unsigned first = blockIdx.x * blockDim.x + threadIdx.x; first < end;
         first += AtOnce * threads) {
        decltype(load(0)) loaded[AtOnce];
#pragma unroll
        for (unsigned k = 0; k < AtOnce; ++k) {
            const unsigned i = first + k * threads;
            loaded[k] = load(static_cast<Index>(i < end ? i : first));
        }
#pragma unroll
        for (unsigned k = 0; k < AtOnce; ++k) {
            if (first + k * threads < end) {
                apply(static_cast<Index>(first + k * threads), loaded[k]);
            }
        }
    }
}

/// Uses one warp per row, and reads 8n² bytes.
template <class Take>
__device__ void denseProduct(const MatrixView& a, const double* x, Take take) {
    const auto lane = static_cast<Index>(threadIdx.x % 32);
    const auto warps = static_cast<Index>(gridDim.x * blockDim.x / 32);
    for (auto row = static_cast<Index>((blockIdx.x * blockDim.x + threadIdx.x) / 32); row < a.n;
         row += warps) {
        const double* values = a.values + std::int64_t{row} * a.n;
        double sum = 0;
#pragma unroll 8
        for (Index j = lane; j < a.n; j += 32) {
            sum = fma(__ldg(values + j), x[j], sum);
        }
        sum = groupSum(sum, 32);
        if (lane == 0) {
            take(row, sum);
        }
    }
}

/// Every `stride`th entry's share of a CSR row's product.
__device__ inline double stridedProduct(const MatrixView& a, const double* x, Index begin,
                                        Index end, Index stride) {
    double sum = 0;
#pragma unroll 4
    for (Index k = begin; k < end; k += stride) {
        sum = fma(__ldg(a.values + k), x[__ldg(a.columns + k)], sum);
    }
    return sum;
}

/// A longer row gets a whole block.
inline constexpr Index kLongestWarpRow = 2048;

/// The rows of one tile that are longer than kLongestWarpRow, one after another.
template <class Take>
__device__ void hugeRowsProduct(const MatrixView& a, const double* x, Index first, Index count,
                                Take take) {
    const auto isHuge = [&](Index row) {
        return row < a.n && a.rowStarts[row + 1] - a.rowStarts[row] > kLongestWarpRow;
    };
    const auto thread = static_cast<Index>(threadIdx.x);
    if (__syncthreads_or(thread < count && isHuge(first + thread)) == 0) {
        return;
    }
    for (Index row = first; row < first + count; ++row) {
        if (isHuge(row)) {
            const Totals<1> sum = blockTotals(
                Totals<1>{{stridedProduct(a, x, a.rowStarts[row] + thread, a.rowStarts[row + 1],
                                          static_cast<Index>(blockDim.x))}});
            if (thread == 0) {
                take(row, sum.v[0]);
            }
        }
    }
}

/// Uses `lanes` threads per row, but a whole warp or block for a much longer row. Reads 12 bytes an
/// entry.
template <class Take>
__device__ void csrProduct(const MatrixView& a, int lanes, const double* x, Take take) {
    const auto warpLane = static_cast<Index>(threadIdx.x % 32);
    const Index lane = warpLane & (lanes - 1);
    const int shift = __ffs(lanes) - 1;
    const unsigned tileRows = blockDim.x >> shift;
    const auto n = static_cast<unsigned>(a.n);
    bool sawHuge = false;
    for (unsigned first = blockIdx.x * tileRows; first < n; first += gridDim.x * tileRows) {
        const auto row = static_cast<Index>(first + (threadIdx.x >> shift));
        const Index begin = row < a.n ? __ldg(a.rowStarts + row) : 0;
        const Index end = row < a.n ? __ldg(a.rowStarts + row + 1) : 0;
        const bool huge = end - begin > kLongestWarpRow;
        const bool isLong = end - begin > 16 * lanes;
        sawHuge = sawHuge || huge;
        double sum = groupSum(stridedProduct(a, x, begin + lane, isLong ? 0 : end, lanes), lanes);
        for (unsigned due = __ballot_sync(kWholeWarp, lane == 0 && isLong && !huge); due != 0;
             due &= due - 1) {
            const int owner = __ffs(static_cast<int>(due)) - 1;
            const double whole =
                groupSum(stridedProduct(a, x, __shfl_sync(kWholeWarp, begin, owner) + warpLane,
                                        __shfl_sync(kWholeWarp, end, owner), 32),
                         32);
            sum = warpLane == owner ? whole : sum;
        }
        if (lane == 0 && row < a.n && !huge) {
            take(row, sum);
        }
    }
    if (__syncthreads_or(sawHuge) != 0) {
        for (unsigned first = blockIdx.x * tileRows; first < n; first += gridDim.x * tileRows) {
            hugeRowsProduct(a, x, static_cast<Index>(first), static_cast<Index>(tileRows), take);
        }
    }
}

/// A·x into r for a true residual, or else A·p into q. A form with two stages has had its first.
template <int Steps, class Take>
__device__ void forEachRowProduct(const Job& job, bool trueResidual, Take take) {
    const double* x = trueResidual ? job.x : job.p;
    if (job.productStored()) {
        const double* given = trueResidual ? job.r : job.q;
        forEachElement(job.a.n, [&](Index row) { take(row, given[row]); });
    } else if (job.readsTriangle(trueResidual)) {
        triangleProduct(job.triangle, take);
    } else if (job.a.format == Format::Dense) {
        denseProduct(job.a, x, take);
    } else if (job.sliced.slices != nullptr) {
        slicedProduct<Steps>(job.sliced, Warps::ofGrid(), x, take);
    } else {
        csrProduct(job.a, job.lanesPerRow, x, take);
    }
}

} // namespace solverscope::cuda
