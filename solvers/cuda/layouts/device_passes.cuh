#pragma once

// Passes of a set-up in which each thread has one row.

#include "solvers/cuda/layouts/set_up_context.hpp"

#include <cub/block/block_reduce.cuh>

namespace solverscope::cuda {

inline constexpr int kPassThreads = 128;

template <class Body>
__global__ void __launch_bounds__(kPassThreads)
    setUpPass(Index n, const __grid_constant__ Body body) {
    if (const unsigned i = blockIdx.x * kPassThreads + threadIdx.x; i < static_cast<unsigned>(n)) {
        body(static_cast<Index>(i));
    }
}

template <class Body>
__global__ void __launch_bounds__(kPassThreads)
    setUpSum(Index n, const __grid_constant__ Body body, unsigned long long* total) {
    const unsigned i = blockIdx.x * kPassThreads + threadIdx.x;
    const unsigned long long own = i < static_cast<unsigned>(n) ? body(static_cast<Index>(i)) : 0;
    const unsigned long long sum = cub::BlockReduce<unsigned long long, kPassThreads>().Sum(own);
    if (threadIdx.x == 0 && sum != 0) {
        atomicAdd(total, sum);
    }
}

template <class Body>
void forEachRow(const SetUpContext& context, Index n, Body body) {
    setUpPass<<<n / kPassThreads + 1, kPassThreads, 0, context.stream>>>(n, body);
}

/// Waits for the stream.
template <class Body>
std::int64_t sumOverRows(const SetUpContext& context, Index n, Body body) {
    const auto total = context.zero<unsigned long long>();
    setUpSum<<<n / kPassThreads + 1, kPassThreads, 0, context.stream>>>(n, body, total.data());
    return static_cast<std::int64_t>(readBack(total.data(), context.stream));
}

} // namespace solverscope::cuda
