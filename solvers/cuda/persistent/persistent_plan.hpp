#pragma once

// Which kernel solves a system in one launch, and in what shape. It follows from the matrix's size
// and longest row, and from the device.

#include "solvers/cuda/job.hpp"
#include "solvers/cuda/runtime.hpp"

#include <cstddef>
#include <optional>
#include <span>

namespace solverscope::cuda {

/// With more, a thread has too few registers, and its spills cost more than the threads gain.
inline constexpr int kStreamingThreads = kTriangleThreads;
static_assert(kStreamingThreads == TiledView::kThreads);

/// The most rows that a block of any resident kernel owns.
inline constexpr int kMostResidentRows = 4 * kBlockThreads;

/// Every persistent kernel takes a Job and this.
struct PersistentShape {
    int lanes = 1;        ///< Threads to a row.
    int haloCapacity = 0; ///< The most rows of other blocks that a block can need.
    int heldUnits = 0;    ///< Of a triangle, in the shared memory of each block.
    int heldElements = 0; ///< Of each held vector, for each thread.
    bool tensorCores = false;
};

struct PersistentPlan {
    const void* kernel = nullptr;
    int blocks = 1;
    int threads = kBlockThreads;
    std::size_t sharedBytes = 0;
    PersistentShape shape;
    bool streams = false;
    std::size_t fixedSharedBytes = kFixedSharedBytes;
};

/// A plan that keeps the vectors in registers, and all or most of the matrix on the chip.
std::optional<PersistentPlan> residentPlan(Format format, Index n, Index longestRow,
                                           const DeviceFacts& device);

/// A plan for any job, whose product has work for so many threads.
PersistentPlan streamingPlan(const Job& job, int threads, const DeviceFacts& device);

/// The units of a triangle that each block of a streaming plan keeps in shared memory.
int heldUnits(const TriangleView& triangle, const DeviceFacts& device);

/// The most iterations that one launch may make on this device; 0 if there is no limit.
int safeIterationsPerLaunch(const MatrixView& a, const DeviceFacts& device);

struct DenseKernel {
    const void* kernel;
    Index fewestColumns;
    Index mostColumns;
    int rowsPerBlock;
    std::size_t sharedBytes;
};

struct SparseKernel {
    const void* kernel;
    int slots;   ///< Rows for each group of lanes.
    int entries; ///< Of one row, in each lane.
    bool oneBlock;
};

/// Each list starts with the quickest kernel.
std::span<const DenseKernel> denseKernels();
std::span<const SparseKernel> sparseKernels();
const void* streamingKernel(const Job& job);

} // namespace solverscope::cuda
