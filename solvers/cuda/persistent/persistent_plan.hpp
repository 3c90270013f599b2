#pragma once

// Which kernel solves a system in one launch, and in what shape. It follows from the matrix's size
// and longest row, and from the device.

#include "solvers/cuda/job.hpp"
#include "solvers/cuda/runtime.hpp"

#include <cstddef>
#include <span>

namespace solverscope::cuda {

inline constexpr int kStreamingThreads = 1024;

/// The shared memory that a block gets by default, and an allowance for the kernels' fixed arrays.
inline constexpr std::size_t kOrdinarySharedBytes = std::size_t{48} << 10;
inline constexpr std::size_t kFixedSharedBytes = std::size_t{20} << 10;

/// The most rows that a block of any resident kernel owns.
inline constexpr int kMostResidentRows = 4 * kBlockThreads;

/// Every persistent kernel takes a Job and this.
struct PersistentShape {
    int lanes = 1;        ///< Threads to a row.
    int haloCapacity = 0; ///< The most rows of other blocks that a block can need.
    bool tensorCores = false;
};

struct PersistentPlan {
    const void* kernel = nullptr;
    int blocks = 1;
    int threads = kBlockThreads;
    std::size_t sharedBytes = 0;
    PersistentShape shape;
};

/// Keeps the matrix on the chip if it fits there, and otherwise streams it in `streamingBlocks`.
PersistentPlan planPersistent(Format format, Index n, Index longestRow, int streamingBlocks,
                              const DeviceFacts& device);

/// The most iterations that one launch may make on this device; 0 if there is no limit.
int safeIterationsPerLaunch(const MatrixView& a, const DeviceFacts& device);

struct DenseKernel {
    const void* kernel;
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
const void* streamingKernel();

} // namespace solverscope::cuda
