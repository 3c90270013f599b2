#pragma once

#include "profiler/analysis/traces/selection.hpp"

#include <vector>

namespace solverscope {

/// From `timeNs` on, `bytes` are in use.
struct MemoryStep {
    std::int64_t timeNs = 0;
    std::int64_t bytes = 0;
    EventIndex event = 0; ///< The allocation or release.

    bool operator==(const MemoryStep&) const = default;
};

/// The memory of one GPU, as far as the trace saw it being allocated: device, array, managed and
/// static blocks, but none on the host.
struct MemoryCurve {
    std::int64_t device = kUnknown;
    std::int64_t startBytes = 0;   ///< In use when the selection begins.
    std::vector<MemoryStep> steps; ///< Every change from then until it ends, also between ranges.
    std::int64_t peakBytes = 0;    ///< The most in use while the selection lasts.
    std::int64_t peakNs = 0;       ///< When that was first reached.
    std::int64_t allocations = 0;  ///< By the selection.
    std::int64_t allocatedBytes = 0;

    /// The selection's allocations that the trace never releases, although the program could.
    std::vector<EventIndex> neverFreed;
    std::int64_t neverFreedBytes = 0;

    bool operator==(const MemoryCurve&) const = default;
};

/// One curve for each device with a block anywhere in the trace, in order of their numbers. A
/// release of a block that was allocated before the trace began changes nothing.
std::vector<MemoryCurve> memoryCurves(const LinkedTrace& linked, const SelectedEvents& selected);

} // namespace solverscope
