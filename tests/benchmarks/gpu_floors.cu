// Measures what no CG solve on this GPU can go below, and prints it as JSON: a launch with its
// wait, a dependent sum over one block, and a number's way from every block to every other.

#include "solvers/cuda/persistent/block_exchange.cuh"
#include "solverscope/cuda.hpp"
#include "solverscope/device_array.hpp"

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

int main() {
    try {
        if (const auto reason = solverscope::cuda::selectDevice(0)) {
            std::fprintf(stderr, "gpu_floors: %s\n", reason->c_str());
            return 2;
        }
        solverscope::cuda::printFloors();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "gpu_floors: %s\n", error.what());
        return 2;
    }
}
