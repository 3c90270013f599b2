// A dense matrix held on the chip. Each block has a few rows of A, in registers and shared memory,
// and a copy of every vector. So all the reductions stay within a block, and one exchange an
// iteration, of the product, is all that crosses the GPU.

#include "solvers/cuda/persistent/resident_solve.cuh"

#include <cuda_pipeline_primitives.h>

#include <array>

namespace solverscope::cuda {
namespace {

/// A thread holds `Columns` columns of the block's `Rows` rows, the first `RegisterRows` in
/// registers.
template <int Columns, int Rows, int RegisterRows>
struct DenseLayout {
    static constexpr int kElements = Columns;
    static constexpr int kSharedRows = Rows - RegisterRows;
    static constexpr std::size_t kSharedBytes =
        sizeof(double) * kSharedRows * Columns * kBlockThreads;

    const Job& job;
    BlockSums blockSums;
    BlockExchange exchange;
    double held[RegisterRows][Columns];

    __device__ DenseLayout(const Job& whole, const PersistentShape& shape)
        : job(whole), blockSums(shape.tensorCores), exchange{*whole.exchange.round} {
#pragma unroll
        for (int k = Rows - 1; k >= 0; --k) {
            const std::int64_t i = firstRow() + k;
#pragma unroll
            for (int s = 0; s < Columns; ++s) {
                const bool inside = i < job.a.n && row(s) >= 0;
                const double* entry = job.a.values + i * job.a.n + row(s);
                if (k < RegisterRows) {
                    held[k][s] = inside ? __ldg(entry) : 0;
                } else if (inside) {
                    __pipeline_memcpy_async(&shared(k, s), entry, sizeof(double));
                } else {
                    shared(k, s) = 0;
                }
            }
        }
        __pipeline_commit();
    }

    /// Only this thread touches its entries, so they need no barrier.
    __device__ static double& shared(int k, int s) {
        extern __shared__ double sharedRows[];
        return sharedRows[((k - RegisterRows) * Columns + s) * kBlockThreads + threadIdx.x];
    }

    __device__ static Index firstRow() { return static_cast<Index>(blockIdx.x) * Rows; }
    __device__ static bool storesVectors() { return blockIdx.x == 0; }

    __device__ Index row(int s) const {
        const Index i = s * kBlockThreads + static_cast<Index>(threadIdx.x);
        return i < job.a.n ? i : -1;
    }

    template <class T>
    __device__ T reduce(T totals) {
        return blockSums(totals);
    }

    template <class T>
    __device__ T reduceAndShare(T totals, const double (&)[Columns]) {
        return blockSums(totals);
    }

    /// Waits for the matrix here, so that loading it overlaps the work before the first true
    /// residual.
    __device__ static void share(const double (&)[Columns]) { __pipeline_wait_prior(0); }
    __device__ static void setOperand(const double (&)[Columns]) {}
    __device__ static void updateOperand(double, const double (&)[Columns]) {}

    /// The first `Rows` threads give the block's values; every thread gets its own elements.
    __device__ void gather(double value, double (&out)[Columns]) {
        exchange.nextRound();
        ExchangeSlot* slots = exchange.slots(job.exchange.rows, job.a.n);
        if (const Index i = firstRow() + static_cast<Index>(threadIdx.x);
            threadIdx.x < Rows && i < job.a.n) {
            exchange.send(slots + i, value);
        }
        exchange.receive(out, [&](int s) { return row(s) >= 0 ? slots + row(s) : nullptr; });
    }

    /// Halves the number of sums in each lane while doubling the lanes that each covers.
    template <int Count, int Distance>
    __device__ static double foldAcrossLanes(const double (&sums)[Count]) {
        if constexpr (Count == 1) {
            return groupSum(sums[0], 2 * Distance);
        } else {
            const bool upper = (threadIdx.x & Distance) != 0;
            double folded[Count / 2];
#pragma unroll
            for (int k = 0; k < Count / 2; ++k) {
                const double low = sums[k];
                const double high = sums[k + Count / 2];
                folded[k] = (upper ? high : low) +
                            __shfl_xor_sync(kWholeWarp, upper ? low : high, Distance);
            }
            return foldAcrossLanes<Count / 2, Distance / 2>(folded);
        }
    }

    __device__ void multiply(const double (&operand)[Columns], double (&out)[Columns]) {
        __shared__ double perWarp[kResidentWarps][Rows];
        double sums[Rows] = {};
#pragma unroll
        for (int s = 0; s < Columns; ++s) {
#pragma unroll
            for (int k = 0; k < Rows; ++k) {
                sums[k] = fma(k < RegisterRows ? held[k][s] : shared(k, s), operand[s], sums[k]);
            }
        }
        const double ofWarp = foldAcrossLanes<Rows, 16>(sums);
        constexpr unsigned kLanesPerRow = 32 / Rows;
        if (threadIdx.x % kLanesPerRow == 0) {
            perWarp[threadIdx.x / 32][threadIdx.x % 32 / kLanesPerRow] = ofWarp;
        }
        __syncthreads();
        double product = 0;
        if (threadIdx.x < Rows) {
            const auto pair = [&](int w) {
                return perWarp[w][threadIdx.x] + perWarp[w + 1][threadIdx.x];
            };
            product = (pair(0) + pair(2)) + (pair(4) + pair(6));
        }
        gather(product, out);
    }

    __device__ void compensate(const double (&x)[Columns], double (&r)[Columns]) {
        __shared__ double whole[Columns * kBlockThreads];
#pragma unroll
        for (int s = 0; s < Columns; ++s) {
            whole[s * kBlockThreads + threadIdx.x] = x[s];
        }
        __syncthreads();
        const Index i = firstRow() + static_cast<Index>(threadIdx.x);
        gather(threadIdx.x < Rows && i < job.a.n
                   ? compensatedRowResidual(
                         job.a, i, job.b[i], [](Index j) { return whole[j]; })
                   : 0,
               r);
    }
};

template <class Layout>
__global__ void __launch_bounds__(kBlockThreads, 1)
    residentDense(const __grid_constant__ Job job, const __grid_constant__ PersistentShape shape) {
    Layout layout(job, shape);
    solveResident(job, layout);
}

template <int Columns, int Rows, int RegisterRows = Rows>
DenseKernel denseKernel() {
    using Layout = DenseLayout<Columns, Rows, RegisterRows>;
    return {reinterpret_cast<const void*>(&residentDense<Layout>), Columns * kBlockThreads, Rows,
            Layout::kSharedBytes};
}

} // namespace

std::span<const DenseKernel> denseKernels() {
    static const std::array kernels{denseKernel<1, 8>(), denseKernel<4, 8>(),
                                    denseKernel<8, 16, 6>()};
    return kernels;
}

} // namespace solverscope::cuda
