// A dense matrix held on the chip. Each block has a few rows of A, in registers and shared memory,
// and a copy of every vector. So all the reductions stay within a block, and one exchange an
// iteration, of the product, is all that crosses the GPU.

#include "solvers/cuda/persistent/resident_solve.cuh"

#include <cuda_pipeline_primitives.h>

#include <algorithm>
#include <array>

namespace solverscope::cuda {
namespace {

/// A thread holds `Columns` columns of the block's `Rows` rows, the first `RegisterRows` in
/// registers and the next `SharedRows` in shared memory. It reads the rest from L2 each time.
template <int Columns, int Rows, int RegisterRows, int SharedRows>
struct DenseLayout {
    static constexpr int kElements = Columns;
    static constexpr int kHeldRows = RegisterRows + SharedRows;
    static constexpr int kGroupRows = Rows == 16 ? 16 : 8; ///< That are summed together.
    static constexpr std::size_t kSharedBytes =
        sizeof(double) * SharedRows * Columns * kBlockThreads;

    const Job& job;
    BlockSums blockSums;
    BlockExchange exchange;
    double held[RegisterRows][Columns];

    __device__ DenseLayout(const Job& whole, const PersistentShape& shape)
        : job(whole), blockSums(shape.tensorCores), exchange{*whole.exchange.round} {
#pragma unroll
        for (int k = kHeldRows - 1; k >= 0; --k) {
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

    /// Beyond the matrix, any entry will do: the row is not sent, or the operand is zero.
    __device__ double entry(int k, int s) const {
        if (k < kHeldRows) {
            return k < RegisterRows ? held[k][s] : shared(k, s);
        }
        const Index last = job.a.n - 1;
        const Index column = s * kBlockThreads + static_cast<Index>(threadIdx.x);
        return __ldcg(job.a.values + std::int64_t{min(firstRow() + k, last)} * job.a.n +
                      (s + 1 < Columns ? column : min(column, last)));
    }

    __device__ void multiply(const double (&operand)[Columns], double (&out)[Columns]) {
        constexpr int kGroups = (Rows + kGroupRows - 1) / kGroupRows;
        __shared__ double perWarp[kResidentWarps][kGroups * kGroupRows];
        // These are on their way from L2 while the rows on the chip are multiplied.
        constexpr int kEarlyRows = std::min(Rows - kHeldRows, 2);
        double early[kEarlyRows + 1][Columns];
#pragma unroll
        for (int k = 0; k < kEarlyRows * Columns; ++k) {
            early[k / Columns][k % Columns] = entry(kHeldRows + k / Columns, k % Columns);
        }
#pragma unroll
        for (int first = 0; first < Rows; first += kGroupRows) {
            double sums[kGroupRows] = {};
#pragma unroll
            for (int s = 0; s < Columns; ++s) {
#pragma unroll
                for (int k = 0; k < kGroupRows; ++k) {
                    if (const int late = first + k - kHeldRows; first + k < Rows) {
                        // NOLINTNEXTLINE(misc-redundant-expression): some kernels stream no row.
                        const bool loaded = late >= 0 && late < kEarlyRows;
                        sums[k] =
                            fma(loaded ? early[late][s] : entry(first + k, s), operand[s], sums[k]);
                    }
                }
            }
            const double ofWarp = foldAcrossLanes(sums);
            constexpr unsigned kLanesPerRow = 32 / kGroupRows;
            if (threadIdx.x % kLanesPerRow == 0) {
                perWarp[threadIdx.x / 32][first + threadIdx.x % 32 / kLanesPerRow] = ofWarp;
            }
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

    /// This reads A from global memory, and x with it. Every block stores the same x there.
    __device__ void compensate(const double (&x)[Columns], double (&r)[Columns]) {
#pragma unroll
        for (int s = 0; s < Columns; ++s) {
            if (row(s) >= 0) {
                job.x[row(s)] = x[s];
            }
        }
        __threadfence();
        __syncthreads();
        const Index i = firstRow() + static_cast<Index>(threadIdx.x);
        gather(threadIdx.x < Rows && i < job.a.n
                   ? compensatedRowResidual(
                         job.a, i, job.b[i], [&](Index j) { return job.x[j]; })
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

template <int Columns, int Rows, int RegisterRows = Rows, int SharedRows = 0>
DenseKernel denseKernel() {
    using Layout = DenseLayout<Columns, Rows, RegisterRows, SharedRows>;
    // Only the last of a thread's columns may lie beyond a row that is read each time.
    const Index fewest = Layout::kHeldRows < Rows ? (Columns - 1) * kBlockThreads : 1;
    return {reinterpret_cast<const void*>(&residentDense<Layout>), fewest, Columns * kBlockThreads,
            Rows, Layout::kSharedBytes};
}

} // namespace

std::span<const DenseKernel> denseKernels() {
    static const std::array kernels{denseKernel<1, 8>(),          denseKernel<4, 8>(),
                                    denseKernel<8, 16, 6, 10>(),  denseKernel<9, 18, 4, 12>(),
                                    denseKernel<10, 20, 3, 11>(), denseKernel<11, 22, 2, 10>()};
    return kernels;
}

} // namespace solverscope::cuda
