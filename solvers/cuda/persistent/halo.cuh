#pragma once

#include "solvers/cuda/persistent/block_exchange.cuh"

namespace solverscope::cuda {

/// A block's view of the vector that it multiplies by, in shared memory: a zero for padding, its
/// own rows, and the halo, which is the other blocks' rows that its entries refer to.
struct Halo {
    double* operand;  ///< 1 + ownRows + size
    double* incoming; ///< The halo of the vector that was shared last.
    Index* rows;      ///< Which row each halo element is.
    unsigned* marks;  ///< A bit for each row of the matrix: whether it is in the halo.
    int* markStarts;  ///< The place in the halo of each word's first marked row.
    Index firstRow;
    int ownRows;
    int words;
    int size = 0;

    /// Lays the arrays out as sparseSharedBytes counts them. Called by the whole block.
    __device__ Halo(Index n, const PersistentShape& shape, int rowsOfBlock)
        : firstRow(static_cast<Index>(blockIdx.x) * rowsOfBlock), ownRows(rowsOfBlock),
          words(gridDim.x > 1 ? (n + 31) / 32 : 0) {
        extern __shared__ double haloMemory[];
        operand = haloMemory;
        incoming = operand + 1 + ownRows + shape.haloCapacity;
        rows = reinterpret_cast<Index*>(incoming + shape.haloCapacity);
        marks = reinterpret_cast<unsigned*>(rows + shape.haloCapacity);
        markStarts = reinterpret_cast<int*>(marks + words);
        forEach(words, [&](int word) { marks[word] = 0; });
        if (threadIdx.x == 0) {
            operand[0] = 0;
            counter() = 0;
        }
        __syncthreads();
    }

    template <class Body>
    __device__ static void forEach(int count, Body body) {
#pragma unroll 1
        for (auto i = static_cast<int>(threadIdx.x); i < count; i += kBlockThreads) {
            body(i);
        }
    }

    __device__ static int& counter() {
        __shared__ int placed;
        return placed;
    }

    __device__ bool isOwn(Index row) const {
        return static_cast<unsigned>(row - firstRow) < static_cast<unsigned>(ownRows);
    }

    __device__ void need(Index row) const {
        if (!isOwn(row)) {
            atomicOr(&marks[row / 32], 1U << row % 32);
        }
    }

    /// Gives each needed row a place. Their order may differ between runs, and changes no result.
    __device__ void settle() {
        __syncthreads();
        forEach(words, [&](int word) {
            unsigned bits = marks[word];
            int place = markStarts[word] = bits != 0 ? atomicAdd(&counter(), __popc(bits)) : 0;
            for (; bits != 0; bits &= bits - 1) {
                rows[place++] = 32 * word + __ffs(static_cast<int>(bits)) - 1;
            }
        });
        __syncthreads();
        size = counter();
    }

    /// Where a needed row's value lies in `operand`.
    __device__ int placeOf(Index row) const {
        return isOwn(row) ? 1 + row - firstRow
                          : 1 + ownRows + markStarts[row / 32] +
                                __popc(marks[row / 32] & ((1U << row % 32) - 1));
    }

    /// Waits for the halo of the vector that was sent in this round. All but the first warp call
    /// it.
    __device__ void fetch(const BlockExchange& exchange, const ExchangeSlot* slots) const {
        constexpr int kThreads = kBlockThreads - 32;
        constexpr int kAtOnce = 4;
        for (int first = static_cast<int>(threadIdx.x) - 32; first < size;
             first += kAtOnce * kThreads) {
            const ExchangeSlot* wanted[kAtOnce];
#pragma unroll
            for (int k = 0; k < kAtOnce; ++k) {
                const int i = first + k * kThreads;
                wanted[k] = i < size ? slots + rows[i] : nullptr;
            }
            double values[kAtOnce];
            exchange.receive(values, [&](int k) { return wanted[k]; });
#pragma unroll
            for (int k = 0; k < kAtOnce; ++k) {
                if (wanted[k] != nullptr) {
                    incoming[first + k * kThreads] = values[k];
                }
            }
        }
    }

    __device__ double& haloOperand(int i) const { return operand[1 + ownRows + i]; }
};

} // namespace solverscope::cuda
