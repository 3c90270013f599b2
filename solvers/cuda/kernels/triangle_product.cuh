#pragma once

// A·x from the lower triangle of a dense matrix; TriangleView describes the two stages.

#include "solvers/cuda/kernels/matrix_reader.cuh"
#include "solvers/cuda/kernels/reduce.cuh"

namespace solverscope::cuda {

/// One lane's part of a unit: in each row, every 32nd column.
struct TriangleUnit {
    static constexpr int kRows = TriangleView::kUnitRows;
    static constexpr int kColumns = TriangleView::kStripColumns / 32;
    static constexpr int kPairs = kRows * kColumns / 2;

    double2 pairs[kPairs];

    __device__ double& at(int r, int c) {
        double2& pair = pairs[(r * kColumns + c) / 2];
        return c % 2 == 0 ? pair.x : pair.y;
    }

    __device__ static Index columnOf(int strip, int c) {
        return strip * TriangleView::kStripColumns + 32 * c + static_cast<Index>(threadIdx.x % 32);
    }

    __device__ static Index firstRow(const TriangleView& triangle, int strip, int unit) {
        return strip * TriangleView::kStripColumns + (unit - triangle.firstUnit(strip)) * kRows;
    }

    /// Where this lane's first pair of a unit lies in a packed copy.
    __device__ static std::int64_t packedPlace(int unit) {
        return std::int64_t{unit} * (32 * kPairs) + threadIdx.x % 32;
    }

    template <class Read>
    __device__ void loadPacked(const double2* units, int unit, Read read) {
#pragma unroll
        for (int k = 0; k < kPairs; ++k) {
            pairs[k] = read(units + packedPlace(unit) + 32 * k);
        }
    }

    __device__ void storePacked(double2* units, int unit) const {
#pragma unroll
        for (int k = 0; k < kPairs; ++k) {
            units[packedPlace(unit) + 32 * k] = pairs[k];
        }
    }

    __device__ void load(const TriangleView& triangle, const double* matrix, int strip, int unit,
                         const MatrixReader& read) {
        if (triangle.packed != nullptr) {
            loadPacked(reinterpret_cast<const double2*>(triangle.packed), unit, read);
            return;
        }
        const Index first = firstRow(triangle, strip, unit);
#pragma unroll
        for (int k = 0; k < kRows * kColumns; ++k) {
            const Index row = first + k / kColumns;
            const Index column = columnOf(strip, k % kColumns);
            at(k / kColumns, k % kColumns) =
                row < triangle.n && column < triangle.n
                    ? read(matrix + std::int64_t{row} * triangle.n + column)
                    : 0;
        }
    }
};

/// The first units of the calling block, kept in shared memory for a whole solve.
struct HeldUnits {
    double2* units = nullptr;
    int count = 0;

    __device__ void fill(const TriangleView& triangle, const double* matrix) const {
        const MatrixReader read(0.001F);
        const auto first = static_cast<int>(blockIdx.x) * triangle.unitsPerBlock;
        for (auto k = static_cast<int>(threadIdx.x / 32); k < count && first + k < triangle.units();
             k += static_cast<int>(blockDim.x / 32)) {
            TriangleUnit unit;
            unit.load(triangle, matrix, triangle.stripOf(first + k), first + k, read);
            unit.storePacked(units, k);
        }
        __syncthreads();
    }
};

/// The first stage, for blocks of kTriangleThreads. It reads 4n² bytes, and gives the calling
/// thread's share of x·Ax.
__device__ inline double multiplyUnits(const TriangleView& triangle, const double* matrix,
                                       const double* x, const HeldUnits& held) {
    constexpr int kWarps = kTriangleThreads / 32;
    constexpr int kWidth = TriangleView::kStripColumns;
    __shared__ double perWarp[kWarps][kWidth];
    const MatrixReader read(triangle.cachedShare);
    const auto warp = static_cast<int>(threadIdx.x / 32);
    const auto lane = static_cast<int>(threadIdx.x % 32);
    const int begin = static_cast<int>(blockIdx.x) * triangle.unitsPerBlock;
    const int end = min(begin + triangle.unitsPerBlock, triangle.units());
    double curvature = 0;
    for (int strip = begin < end ? triangle.stripOf(begin) : 0;
         begin < end && triangle.firstUnit(strip) < end; ++strip) {
        double ofColumn[TriangleUnit::kColumns];
        double columnSums[TriangleUnit::kColumns] = {};
#pragma unroll
        for (int c = 0; c < TriangleUnit::kColumns; ++c) {
            const Index column = TriangleUnit::columnOf(strip, c);
            ofColumn[c] = column < triangle.n ? x[column] : 0;
        }
        const int last = min(end, triangle.firstUnit(strip + 1));
        for (int index = max(begin, triangle.firstUnit(strip)) + warp; index < last;
             index += kWarps) {
            const Index first = TriangleUnit::firstRow(triangle, strip, index);
            // The diagonal block is whole, so it has no mirror image.
            const double mirrored = first >= (strip + 1) * kWidth ? 1 : 0;
            double ofRow[TriangleUnit::kRows];
#pragma unroll
            for (int r = 0; r < TriangleUnit::kRows; ++r) {
                ofRow[r] = first + r < triangle.n ? x[first + r] : 0;
            }
            TriangleUnit unit;
            if (index - begin < held.count) {
                unit.loadPacked(held.units, index - begin,
                                [](const double2* pair) { return *pair; });
            } else {
                unit.load(triangle, matrix, strip, index, read);
            }
            double rowSums[TriangleUnit::kRows] = {};
#pragma unroll
            for (int k = 0; k < TriangleUnit::kRows * TriangleUnit::kColumns; ++k) {
                const int r = k / TriangleUnit::kColumns;
                const int c = k % TriangleUnit::kColumns;
                rowSums[r] = fma(unit.at(r, c), ofColumn[c], rowSums[r]);
                columnSums[c] = fma(unit.at(r, c), mirrored * ofRow[r], columnSums[c]);
            }
#pragma unroll
            for (int r = 0; r < TriangleUnit::kRows; ++r) {
                curvature = fma((1 + mirrored) * ofRow[r], rowSums[r], curvature);
            }
            const double sum = foldAcrossLanes(rowSums);
            constexpr int kLanesPerRow = 32 / TriangleUnit::kRows;
            if (const Index row = first + lane / kLanesPerRow;
                lane % kLanesPerRow == 0 && row < triangle.n) {
                triangle.rowSums[std::int64_t{strip} * triangle.n + row] = sum;
            }
        }
        __syncthreads(); // The last strip's sums may still be read.
#pragma unroll
        for (int c = 0; c < TriangleUnit::kColumns; ++c) {
            perWarp[warp][32 * c + lane] = columnSums[c];
        }
        __syncthreads();
        if (threadIdx.x < kWidth) {
            double sums[2] = {};
#pragma unroll
            for (int w = 0; w < kWarps; ++w) {
                sums[w % 2] += perWarp[w][threadIdx.x];
            }
            triangle.columnSums[(blockIdx.x + strip) * kWidth + threadIdx.x] = sums[0] + sums[1];
        }
    }
    return curvature;
}

/// The second stage. It calls `take(row, value)` once for each row, in one thread.
template <class Take>
__device__ void triangleProduct(const TriangleView& triangle, Take take) {
    constexpr int kWidth = TriangleView::kStripColumns;
    constexpr int kLanes = kTriangleLanes;
    constexpr int kAtOnce = 6;
    const auto lane = static_cast<int>(threadIdx.x % kLanes);
    const auto rowsAtOnce = static_cast<Index>(gridDim.x * blockDim.x / kLanes);
    // Neighbouring warps' rows go to different blocks, so that every multiprocessor has a share.
    const auto warp = static_cast<Index>(threadIdx.x / 32 * gridDim.x + blockIdx.x);
    for (Index first = warp * (32 / kLanes); first < triangle.n; first += rowsAtOnce) {
        const Index row = first + static_cast<Index>(threadIdx.x % 32 / kLanes);
        const int strip = row / kWidth;
        const int firstBlock = triangle.firstUnit(strip) / triangle.unitsPerBlock;
        const int blocks =
            (triangle.firstUnit(strip + 1) - 1) / triangle.unitsPerBlock - firstBlock + 1;
        const int terms = row < triangle.n ? blocks + strip + 1 : 0;
        double sum = 0;
        for (int term = lane; term < terms; term += kAtOnce * kLanes) {
            double loaded[kAtOnce];
#pragma unroll
            for (int k = 0; k < kAtOnce; ++k) {
                const int t = term + k * kLanes;
                const double* address =
                    t < blocks
                        ? triangle.columnSums + (firstBlock + t + strip) * kWidth + row % kWidth
                        : triangle.rowSums + std::int64_t{t - blocks} * triangle.n + row;
                loaded[k] = t < terms ? *address : 0;
            }
#pragma unroll
            for (const double value : loaded) {
                sum += value;
            }
        }
        sum = groupSum(sum, kLanes);
        if (lane == 0 && row < triangle.n) {
            take(row, sum);
        }
    }
}

} // namespace solverscope::cuda
