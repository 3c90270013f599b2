// A sparse matrix held in registers. Each block owns a run of rows of A and of every vector. Small
// systems take one block and exchange nothing. Otherwise an iteration has two exchanges, one for
// each reduction: z travels with the second, and each block updates its halo of p by itself.

#include "solvers/cuda/persistent/halo.cuh"
#include "solvers/cuda/persistent/resident_solve.cuh"

#include <array>

namespace solverscope::cuda {
namespace {

/// A group of `shape.lanes` threads has `Slots` rows, each thread up to `Entries` entries of each.
/// The group's first thread has the rows' vector elements.
template <int Slots, int Entries, bool OneBlock>
struct SparseLayout {
    static constexpr int kElements = Slots;
    using Elements = double[Slots];

    const Job& job;
    const PersistentShape& shape;
    BlockSums blockSums;
    BlockExchange exchange;
    Halo halo;
    double values[Slots][Entries];
    int places[Slots][Entries];
    Index rows[Slots];
    int width = 0; ///< The most entries that a thread of this warp has in a row.

    __device__ SparseLayout(const Job& whole, const PersistentShape& given)
        : job(whole), shape(given), blockSums(given.tensorCores), exchange{*whole.exchange.round},
          halo(whole.a.n, given, Slots * kBlockThreads / given.lanes) {
        const MatrixView& a = job.a;
        const bool dense = a.format == Format::Dense;
        const auto lane = static_cast<Index>(threadIdx.x) % shape.lanes;
#pragma unroll
        for (int s = 0; s < Slots; ++s) {
            const Index i =
                halo.firstRow + (s * kBlockThreads + static_cast<Index>(threadIdx.x)) / shape.lanes;
            const Index begin = i >= a.n ? 0 : dense ? i * a.n : a.rowStarts[i];
            const Index end = i >= a.n ? 0 : dense ? begin + a.n : a.rowStarts[i + 1];
            rows[s] = i < a.n && lane == 0 ? i : -1;
            width = max(width, (end - begin + shape.lanes - 1) / shape.lanes);
#pragma unroll
            for (int e = 0; e < Entries; ++e) {
                const Index k = begin + lane + e * shape.lanes;
                values[s][e] = k < end ? __ldg(a.values + k) : 0;
                places[s][e] = k >= end ? -1 : dense ? k - begin : __ldg(a.columns + k);
            }
        }
        width = static_cast<int>(warpTotals(Totals<0, 1>{{static_cast<double>(width)}}).v[0]);
        if constexpr (OneBlock) {
            forEachPlace([](int& place) { place += 1; });
        } else {
            forEachPlace([&](int place) { halo.need(place < 0 ? halo.firstRow : place); });
            halo.settle();
            forEachPlace([&](int& place) { place = place < 0 ? 0 : halo.placeOf(place); });
        }
    }

    template <class Body>
    __device__ void forEachPlace(Body body) {
#pragma unroll
        for (int k = 0; k < Slots * Entries; ++k) {
            body(places[k / Entries][k % Entries]);
        }
    }

    template <class Body>
    __device__ void forEachOwnRow(Body body) const {
#pragma unroll
        for (int s = 0; s < Slots; ++s) {
            if (rows[s] >= 0) {
                body(s, rows[s]);
            }
        }
    }

    __device__ Index row(int s) const { return rows[s]; }
    __device__ static bool storesVectors() { return true; }

    /// The first warp gathers every block's totals, while the others fetch the halo.
    template <bool WithHalo, class T>
    __device__ T finishRound(T totals) {
        __shared__ double gathered[kMostTotals];
        totals = blockSums(totals);
        if (threadIdx.x < 32) {
            ExchangeSlot* slots =
                exchange.slots(job.exchange.totals, kMostTotals * static_cast<int>(gridDim.x));
            totals = exchangeTotals(exchange, slots, blockSums.sums, totals);
            if (threadIdx.x == 0) {
#pragma unroll
                for (int i = 0; i < T::kCount; ++i) {
                    gathered[i] = totals.v[i];
                }
            }
        } else if constexpr (WithHalo) {
            halo.fetch(exchange, exchange.slots(job.exchange.rows, job.a.n));
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < T::kCount; ++i) {
            totals.v[i] = gathered[i];
        }
        return totals;
    }

    template <class T>
    __device__ T reduce(T totals) {
        if constexpr (OneBlock) {
            return blockSums(totals);
        } else {
            exchange.nextRound();
            return finishRound<false>(totals);
        }
    }

    template <class T>
    __device__ T reduceAndShare(T totals, const Elements& v) {
        if constexpr (OneBlock) {
            return blockSums(totals);
        } else {
            exchange.nextRound();
            ExchangeSlot* slots = exchange.slots(job.exchange.rows, job.a.n);
            forEachOwnRow([&](int s, Index i) { exchange.send(slots + i, v[s]); });
            return finishRound<true>(totals);
        }
    }

    __device__ void share(const Elements& v) {
        if constexpr (!OneBlock) {
            reduceAndShare(Totals<1>{}, v);
        }
    }

    template <class HaloValue>
    __device__ void storeOperand(const Elements& v, HaloValue haloValue) const {
        forEachOwnRow([&](int s, Index i) { halo.operand[1 + i - halo.firstRow] = v[s]; });
        if constexpr (!OneBlock) {
            Halo::forEach(halo.size, [&](int i) { halo.haloOperand(i) = haloValue(i); });
        }
        __syncthreads();
    }

    __device__ void setOperand(const Elements& v) const {
        storeOperand(v, [&](int i) { return halo.incoming[i]; });
    }

    __device__ void updateOperand(double beta, const Elements& p) const {
        storeOperand(p, [&](int i) { return fma(beta, halo.haloOperand(i), halo.incoming[i]); });
    }

    __device__ void multiply(const Elements&, Elements& out) const {
        double sums[Slots][2] = {};
#pragma unroll
        for (int e = 0; e < Entries; ++e) {
#pragma unroll
            for (int s = 0; s < Slots; ++s) {
                const double factor = e < width ? halo.operand[places[s][e]] : 0;
                sums[s][e % 2] = fma(values[s][e], factor, sums[s][e % 2]);
            }
        }
#pragma unroll
        for (int s = 0; s < Slots; ++s) {
            out[s] = sums[s][0] + sums[s][1];
        }
        if (shape.lanes > 1) {
#pragma unroll
            for (int s = 0; s < Slots; ++s) {
                const double sum =
                    shape.lanes == 4 ? blockSums.sums.quad(out[s]) : groupSum(out[s], shape.lanes);
                out[s] = rows[s] >= 0 ? sum : 0;
            }
        }
    }

    /// This reads A from global memory, and all of x with it.
    __device__ void compensate(const Elements& x, Elements& r) {
        forEachOwnRow([&](int s, Index i) { job.x[i] = x[s]; });
        __threadfence();
        reduce(Totals<1>{});
        __threadfence();
        forEachOwnRow([&](int s, Index i) {
            r[s] = compensatedRowResidual(job.a, i, job.b[i],
                                          [&](Index j) { return __ldcg(job.x + j); });
        });
    }
};

template <class Layout>
__global__ void __launch_bounds__(kBlockThreads, 1)
    residentSparse(const __grid_constant__ Job job, const __grid_constant__ PersistentShape shape) {
    Layout layout(job, shape);
    solveResident(job, layout);
}

template <int Slots, int Entries, bool OneBlock>
SparseKernel sparseKernel() {
    return {reinterpret_cast<const void*>(&residentSparse<SparseLayout<Slots, Entries, OneBlock>>),
            Slots, Entries, OneBlock};
}

} // namespace

std::span<const SparseKernel> sparseKernels() {
    static const std::array kernels{sparseKernel<1, 8, true>(),   sparseKernel<1, 16, true>(),
                                    sparseKernel<4, 8, true>(),   sparseKernel<1, 8, false>(),
                                    sparseKernel<2, 16, false>(), sparseKernel<4, 8, false>()};
    return kernels;
}

} // namespace solverscope::cuda
