#pragma once

#include "solvers/core/rows.hpp"
#include "solvers/cuda/kernels/matrix_reader.cuh"
#include "solvers/cuda/kernels/reduce.cuh"

namespace solverscope::cuda {

/// One thread's entries of a round, on their way from memory. Their places are loaded a round
/// before their values and factors, so that no load waits for another.
class TileRound {
public:
    static constexpr int kEntries = TiledView::kRoundEntries / TiledView::kThreads;

    struct Term {
        double product;
        unsigned sum;
    };

    __device__ TileRound(const TiledView& a, const double* x)
        : m_a(a), m_x(x), m_read(a.cachedShare) {}

    __device__ void loadPlaces(Index round) {
#pragma unroll
        for (int k = 0; k < kEntries; ++k) {
            m_places[k] = m_read(reinterpret_cast<const int*>(m_a.places) + entry(round, k));
            m_bases[k] = __ldg(m_a.bases + entry(round, k) / 32);
        }
    }

    __device__ void loadFactors(Index round) {
        Index columns[kEntries];
#pragma unroll
        for (int k = 0; k < kEntries; ++k) {
            columns[k] = m_bases[k] + static_cast<Index>(m_places[k] >> TiledView::kSumBits);
            m_sums[k] = m_places[k] & TiledView::kNoSum;
            if (m_bases[k] < 0) [[unlikely]] {
                columns[k] = __ldg(m_a.farColumns + ~m_bases[k] + threadIdx.x % 32);
            }
        }
#pragma unroll
        for (int k = 0; k < kEntries; ++k) {
            m_factors[k] = m_x[columns[k]];
            m_values[k] = m_read(m_a.values + entry(round, k));
        }
    }

    [[nodiscard]] __device__ Term term(int k) const {
        return {roundedProduct(m_values[k], m_factors[k]), m_sums[k]};
    }

private:
    __device__ static unsigned entry(Index round, int k) {
        return round + k * TiledView::kThreads + threadIdx.x;
    }

    const TiledView& m_a;
    const double* m_x;
    MatrixReader m_read;
    unsigned m_places[kEntries];
    Index m_bases[kEntries];
    unsigned m_sums[kEntries];
    double m_values[kEntries];
    double m_factors[kEntries];
};

/// Leaves the products of a tile in `sums`.
__device__ inline void sumTile(const TiledView& a, int tile, const double* x, double* sums) {
    constexpr Index kRound = TiledView::kRoundEntries;
    constexpr int kInStep = TiledView::kStepEntries / TiledView::kThreads;
    const Index begin = tile * a.tileEntries;
    const Index last = min(begin + a.tileEntries, a.paddedEntries) - kRound;
    TileRound round(a, x);
    round.loadPlaces(begin);
    for (auto k = static_cast<int>(threadIdx.x); k < a.mostSums; k += TiledView::kThreads) {
        sums[k] = 0;
    }
    round.loadFactors(begin);
    round.loadPlaces(min(begin + kRound, last));
    __syncthreads();
#pragma unroll 1
    for (Index first = begin; first <= last; first += kRound) {
        TileRound::Term terms[TileRound::kEntries];
#pragma unroll
        for (int k = 0; k < TileRound::kEntries; ++k) {
            terms[k] = round.term(k);
        }
        // The last round is loaded twice. With a condition here, the compiler would wait for these
        // loads before the sums.
        round.loadFactors(min(first + kRound, last));
        round.loadPlaces(min(first + 2 * kRound, last));
#pragma unroll
        for (int k = 0; k < TileRound::kEntries; ++k) {
            if (terms[k].sum != TiledView::kNoSum) {
                sums[terms[k].sum] += terms[k].product;
            }
            if (k % kInStep == kInStep - 1) {
                __syncthreads();
            }
        }
    }
}

/// Adds up the sums of each row of a tile, and gives the calling thread's share of x·Ax.
__device__ inline double storeTileRows(const TiledView& a, int tile, const double* sums,
                                       const double* x, double* y) {
    constexpr int kAtOnce = 8;
    const Index firstRow = __ldg(a.firstRows + tile);
    const Index lastRow = __ldg(a.firstRows + tile + 1);
    const Index* starts = a.sumStarts + tile;
    const Index firstSum = __ldg(starts + firstRow);
    double curvature = 0;
    for (Index first = firstRow; first <= lastRow; first += kAtOnce * TiledView::kThreads) {
        const auto rowOf = [&](int k) {
            return first + k * TiledView::kThreads + static_cast<Index>(threadIdx.x);
        };
        int2 ranges[kAtOnce];
        double factors[kAtOnce];
#pragma unroll
        for (int k = 0; k < kAtOnce; ++k) {
            ranges[k] = {__ldg(starts + min(rowOf(k), lastRow + 1)),
                         __ldg(starts + min(rowOf(k), lastRow) + 1)};
            factors[k] = x[min(rowOf(k), lastRow)];
        }
#pragma unroll
        for (int k = 0; k < kAtOnce; ++k) {
            const Index row = rowOf(k);
            const double sum = sumOfRange(sums, ranges[k].x - firstSum, ranges[k].y - firstSum);
            if (row <= lastRow) {
                curvature = fma(factors[k], sum, curvature);
                *(row == firstRow  ? a.endSums + 2 * tile
                  : row == lastRow ? a.endSums + 2 * tile + 1
                                   : y + row) = sum;
            }
        }
    }
    return curvature;
}

/// Called by one block, once all the tiles are done.
__device__ inline void storeSharedRows(const TiledView& a, double* y) {
    for (auto tile = static_cast<int>(threadIdx.x); tile <= a.tiles; tile += TiledView::kThreads) {
        const Index row = __ldg(a.firstRows + tile);
        if (tile > 0 && __ldg(a.firstRows + tile - 1) == row) {
            continue;
        }
        double sum = tile > 0 ? __ldcg(a.endSums + 2 * tile - 1) : 0;
        for (int next = tile; next < a.tiles && __ldg(a.firstRows + next) == row; ++next) {
            sum += __ldcg(a.endSums + 2 * next);
        }
        y[row] = sum;
    }
}

/// Leaves A·x in r for a true residual, or else A·p in q, once the whole grid has returned. It is
/// for blocks of TiledView::kThreads with the view's shared memory, and gives the calling thread's
/// share of x·Ax.
__device__ inline double multiplyTiles(const Job& job, bool trueResidual) {
    const double* x = trueResidual ? job.x : job.p;
    double* y = trueResidual ? job.r : job.q;
    extern __shared__ double tileSums[];
    double curvature = 0;
    for (unsigned tile = blockIdx.x; tile < job.tiled.tiles; tile += gridDim.x) {
        sumTile(job.tiled, static_cast<int>(tile), x, tileSums);
        curvature += storeTileRows(job.tiled, static_cast<int>(tile), tileSums, x, y);
        __syncthreads();
    }
    if (arrivesLast(job.arrivals)) {
        storeSharedRows(job.tiled, y);
    }
    return curvature;
}

} // namespace solverscope::cuda
