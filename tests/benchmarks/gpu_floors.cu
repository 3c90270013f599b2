// Measures what no CG solve on this GPU can go below, and prints it as JSON: a launch with its
// wait, a dependent sum over one block, and a number's way from every block to every other. Given
// a CSR matrix's file, it measures a bare pass over the entries that gathers x and sums no rows.

#include "solvers/cuda/persistent/block_exchange.cuh"
#include "solverscope/cuda.hpp"
#include "solverscope/device_array.hpp"
#include "solverscope/files.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

namespace solverscope::cuda {
namespace {

constexpr int kChainLength = 2000;

__global__ void idle() {}

__global__ void sumChain(bool tensorCores, double* out) {
    BlockSums sums(tensorCores);
    Totals<1> totals{{*out}};
    for (int i = 0; i < kChainLength; ++i) {
        totals = sums(totals);
    }
    out[1] = totals.v[0];
}

__global__ void exchangeChain(bool tensorCores, ExchangeSlot* slots, unsigned round, double* out) {
    BlockExchange exchange{round};
    Totals<1> totals{{*out}};
    for (int i = 0; i < kChainLength; ++i) {
        exchange.nextRound();
        totals = exchangeTotals(exchange, exchange.slots(slots, static_cast<int>(gridDim.x)),
                                {tensorCores}, totals);
    }
    out[1] = totals.v[0];
}

__global__ void gatherAll(const Index* columns, const double* values, const double* x,
                          std::int64_t count, double* out) {
    constexpr int kAtOnce = 8;
    const std::int64_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    double sum = 0;
    for (std::int64_t first = thread / 32 * 32 * kAtOnce + thread % 32;
         first + 32 * kAtOnce < count; first += gridDim.x * blockDim.x * kAtOnce) {
#pragma unroll
        for (int k = 0; k < kAtOnce; ++k) {
            sum += __ldcs(values + first + 32 * k) * x[__ldcs(columns + first + 32 * k)];
        }
    }
    out[thread] = sum;
}

template <class Launch>
double medianMicroseconds(Launch launch) {
    std::vector<double> times(101);
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        launch();
        check(cudaStreamSynchronize(nullptr), "measuring");
        time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                   .count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

void printGatherFloor(const Matrix& a) {
    const int blocks = kBlocksPerMultiprocessor * currentDeviceFacts(false).multiprocessors;
    const DeviceArray<Index> columns(a.columns);
    const DeviceArray<double> values(a.values);
    const DeviceArray<double> x(std::vector<double>(a.n, 1.5));
    const DeviceArray<double> out(static_cast<std::size_t>(blocks) * kBlockThreads);
    const double launch = medianMicroseconds([] { idle<<<1, 1>>>(); });
    const double pass = medianMicroseconds([&] {
        gatherAll<<<blocks, kBlockThreads>>>(columns.data(), values.data(), x.data(),
                                             std::ssize(a.columns), out.data());
    });
    std::printf("{\"gather_us\": %.1f}\n", pass - launch);
}

void printFloors() {
    // Few and tiny, so they all run at once on any GPU.
    constexpr int kBlocks = 16;
    const bool tensorCores = currentDeviceFacts(false).fastDoubleTensorCores;
    const DeviceArray<double> out(std::vector<double>(2));
    const DeviceArray<ExchangeSlot> slots(std::vector<ExchangeSlot>(std::size_t{2} * kBlocks));
    unsigned round = 0;

    const double launch = medianMicroseconds([] { idle<<<1, 1>>>(); });
    const double sums =
        medianMicroseconds([&] { sumChain<<<1, kBlockThreads>>>(tensorCores, out.data()); });
    const double exchanges = medianMicroseconds([&] {
        exchangeChain<<<kBlocks, 32>>>(tensorCores, slots.data(), round, out.data());
        round += kChainLength;
    });
    std::printf("{\"launch_us\": %.2f, \"block_sum_us\": %.3f, \"exchange_us\": %.3f}\n", launch,
                (sums - launch) / kChainLength, (exchanges - launch) / kChainLength);
}

} // namespace
} // namespace solverscope::cuda

int main(int argc, char** argv) {
    try {
        if (const auto reason = solverscope::cuda::selectDevice(0)) {
            std::fprintf(stderr, "gpu_floors: %s\n", reason->c_str());
            return 2;
        }
        if (argc > 1) {
            solverscope::cuda::printGatherFloor(solverscope::readMatrix(argv[1]));
        } else {
            solverscope::cuda::printFloors();
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "gpu_floors: %s\n", error.what());
        return 2;
    }
}
