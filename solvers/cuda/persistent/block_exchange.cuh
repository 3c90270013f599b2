#pragma once

#include "solvers/cuda/persistent/resident_sums.cuh"

namespace solverscope::cuda {

/// Passes numbers between blocks through L2 with no barrier and no fence: each half of a number
/// travels in one atomic word with the round's tag, so a reader knows when it has arrived.
///
/// Rounds alternate between two sets of slots. That is safe because every block waits for something
/// from every other in each round, and sends only after it has read all of the round before.
struct BlockExchange {
    unsigned round;

    __device__ void nextRound() { ++round; }

    __device__ ExchangeSlot* slots(ExchangeSlot* both, int count) const {
        return both + (round % 2 == 0 ? 0 : count);
    }

    __device__ void send(ExchangeSlot* slot, double value) const {
        const unsigned long long tag = static_cast<unsigned long long>(round) << 32;
        asm volatile("st.relaxed.gpu.global.v2.b64 [%0], {%1, %2};"
                     :
                     : "l"(slot), "l"(tag | static_cast<unsigned>(__double2loint(value))),
                       "l"(tag | static_cast<unsigned>(__double2hiint(value)))
                     : "memory");
    }

    /// Waits for all the slots that are not null, with their loads in flight together. A null slot
    /// gives 0.
    template <int N, class SlotOf>
    __device__ void receive(double (&values)[N], SlotOf slotOf) const {
        unsigned long long low[N];
        unsigned long long high[N];
        for (bool complete = false; !complete;) {
#pragma unroll
            for (int i = 0; i < N; ++i) {
                low[i] = high[i] = static_cast<unsigned long long>(round) << 32;
                if (const ExchangeSlot* slot = slotOf(i)) {
                    asm volatile("ld.relaxed.gpu.global.v2.b64 {%0, %1}, [%2];"
                                 : "=l"(low[i]), "=l"(high[i])
                                 : "l"(slot)
                                 : "memory");
                }
            }
            complete = true;
#pragma unroll
            for (int i = 0; i < N; ++i) {
                complete = complete && low[i] >> 32 == round && high[i] >> 32 == round;
            }
        }
#pragma unroll
        for (int i = 0; i < N; ++i) {
            values[i] = __hiloint2double(static_cast<int>(high[i]), static_cast<int>(low[i]));
        }
    }
};

/// Called by one whole warp of each block with its block's totals; gives the totals of the grid.
template <class T>
__device__ T exchangeTotals(const BlockExchange& exchange, ExchangeSlot* slots,
                            const WarpSums& sums, T totals) {
    const auto blocks = static_cast<int>(gridDim.x);
    const auto lane = static_cast<int>(threadIdx.x);
    if (lane == 0) {
#pragma unroll
        for (int i = 0; i < T::kCount; ++i) {
            exchange.send(slots + i * blocks + blockIdx.x, totals.v[i]);
        }
    }
    T gathered;
    for (int first = lane; first < blocks; first += 64) {
        double values[2 * T::kCount];
        exchange.receive(values, [&](int k) {
            const int block = first + k % 2 * 32;
            return block < blocks ? slots + k / 2 * blocks + block : nullptr;
        });
#pragma unroll
        for (int i = 0; i < T::kCount; ++i) {
            gathered.v[i] =
                T::combine(i, gathered.v[i], T::combine(i, values[2 * i], values[2 * i + 1]));
        }
    }
    __syncwarp();
    return sums.warp(gathered);
}

} // namespace solverscope::cuda
