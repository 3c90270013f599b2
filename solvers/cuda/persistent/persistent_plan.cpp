#include "solvers/cuda/persistent/persistent_plan.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace solverscope::cuda {
namespace {

/// The fixed arrays of a triangle's kernel include the column sums of its warps.
constexpr std::size_t kFixedTriangleBytes = std::size_t{24} << 10;

int ceilDivide(std::int64_t a, std::int64_t b) {
    return static_cast<int>((a + b - 1) / b);
}

bool fits(const PersistentPlan& plan, const DeviceFacts& device) {
    // The blocks wait for each other, so all of them have to run at once.
    return plan.blocks <= device.multiprocessors &&
           plan.sharedBytes + plan.fixedSharedBytes <= device.sharedBytesPerBlock;
}

/// Must match the layout of Halo.
std::size_t sparseSharedBytes(Index n, int ownRows, std::size_t halo) {
    const std::size_t words = halo > 0 ? static_cast<std::size_t>(ceilDivide(n, 32)) : 0;
    return sizeof(double) * (1 + ownRows + 2 * halo) + sizeof(Index) * (halo + 2 * words);
}

std::optional<PersistentPlan> sparsePlan(const SparseKernel& kernel, Index n, Index longestRow) {
    const auto lanes = static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(ceilDivide(longestRow, kernel.entries))));
    if (lanes > 32) {
        return std::nullopt;
    }
    const int ownRows = kernel.slots * kBlockThreads / lanes;
    const int blocks = ceilDivide(n, ownRows);
    if (kernel.oneBlock != (blocks == 1)) {
        return std::nullopt;
    }
    const int halo = blocks == 1 ? 0 : std::clamp(ownRows * longestRow, 1, n);
    return PersistentPlan{.kernel = kernel.kernel,
                          .blocks = blocks,
                          .sharedBytes = sparseSharedBytes(n, ownRows, halo),
                          .shape = {.lanes = lanes, .haloCapacity = halo}};
}

} // namespace

std::optional<PersistentPlan> residentPlan(Format format, Index n, Index longestRow,
                                           const DeviceFacts& device) {
    for (const SparseKernel& kernel : sparseKernels()) {
        // A dense matrix that is small enough for one block is best treated as rows of entries.
        if (format == Format::Csr || kernel.oneBlock) {
            if (auto plan = sparsePlan(kernel, n, longestRow); plan && fits(*plan, device)) {
                plan->shape.tensorCores = device.fastDoubleTensorCores;
                return plan;
            }
        }
    }
    for (const DenseKernel& kernel : denseKernels()) {
        const PersistentPlan plan{.kernel = kernel.kernel,
                                  .blocks = ceilDivide(n, kernel.rowsPerBlock),
                                  .sharedBytes = kernel.sharedBytes,
                                  .shape = {.tensorCores = device.fastDoubleTensorCores},
                                  .fixedSharedBytes = std::size_t{4} << 10};
        if (format == Format::Dense && n >= kernel.fewestColumns && n <= kernel.mostColumns &&
            fits(plan, device)) {
            return plan;
        }
    }
    return std::nullopt;
}

int heldUnits(const TriangleView& triangle, const DeviceFacts& device) {
    // Shared memory is taken from L1, which a long stream needs for its loads in flight.
    const auto room = static_cast<int>((device.sharedBytesPerBlock - kFixedTriangleBytes) /
                                       (sizeof(double) * TriangleView::kUnitValues));
    return triangle.unitsPerBlock <= 8 * room ? std::min(triangle.unitsPerBlock, room) : 0;
}

PersistentPlan streamingPlan(const Job& job, int threads, const DeviceFacts& device) {
    PersistentPlan plan{
        .kernel = streamingKernel(job),
        .blocks = std::min(ceilDivide(threads, kStreamingThreads), device.multiprocessors),
        .threads = kStreamingThreads,
        .shape = {.tensorCores = device.fastDoubleTensorCores},
        .streams = true};
    if (job.triangle.n > 0) {
        plan.blocks = job.triangle.blocks();
        plan.fixedSharedBytes = kFixedTriangleBytes;
        plan.shape.heldUnits = heldUnits(job.triangle, device);
        plan.sharedBytes = sizeof(double) * TriangleView::kUnitValues * plan.shape.heldUnits;
    } else if (!job.hasCycle()) {
        plan.blocks = job.hasTiles() ? job.tiled.blocks : plan.blocks;
        plan.sharedBytes = job.tiled.sharedBytes();
        // The rest is L1, which the product's gathers need. Those of tiles need the most.
        const std::size_t most = job.hasTiles()
                                     ? device.sharedBytesPerBlock / 2
                                     : device.sharedBytesPerBlock - 2 * kFixedSharedBytes;
        constexpr std::size_t kBytesOfRound = 2 * sizeof(double) * kStreamingThreads;
        plan.shape.heldElements =
            std::min(static_cast<int>((most - std::min(plan.sharedBytes, most)) / kBytesOfRound),
                     ceilDivide(job.a.n, std::int64_t{plan.blocks} * kStreamingThreads));
        plan.sharedBytes += kBytesOfRound * plan.shape.heldElements;
    }
    return plan;
}

int safeIterationsPerLaunch(const MatrixView& a, const DeviceFacts& device) {
    if (!device.watchdog) {
        return 0;
    }
    // The strictest watchdog allows 2 s. The rates are a fraction of the slowest supported GPU's.
    constexpr double kLaunchSeconds = 0.2;
    constexpr double kLatencySeconds = 20e-6;
    constexpr double kBytesPerSecond = 20e9;
    const double bytes = 12 * static_cast<double>(a.nnz) + 100 * static_cast<double>(a.n);
    return std::max(1,
                    static_cast<int>(kLaunchSeconds / (kLatencySeconds + bytes / kBytesPerSecond)));
}

} // namespace solverscope::cuda
