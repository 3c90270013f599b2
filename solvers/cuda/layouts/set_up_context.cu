#include "solvers/cuda/layouts/set_up_context.hpp"

#include <cub/device/device_scan.cuh>

#include <algorithm>

namespace solverscope::cuda {

Index SetUpContext::scan(Index* counts, Index n) const {
    std::size_t bytes = 0;
    check(cudaMemsetAsync(counts + n, 0, sizeof(Index), stream), "clearing a counter");
    check(cub::DeviceScan::ExclusiveSum(nullptr, bytes, counts, n + 1, stream), "sizing a scan");
    const Buffer<std::byte> storage(static_cast<std::int64_t>(bytes), scratch);
    check(cub::DeviceScan::ExclusiveSum(storage.data(), bytes, counts, n + 1, stream), "scanning");
    return readBack(counts + n, stream);
}

float SetUpContext::cachedShare(double matrixBytes, double vectorBytes) const {
    // A large L2 has two halves, and a line that is read from the far one takes room in both.
    const double room = 0.5 * static_cast<double>(device.cacheBytes) - vectorBytes;
    return static_cast<float>(std::clamp(room / matrixBytes, 0.001, 1.0));
}

} // namespace solverscope::cuda
