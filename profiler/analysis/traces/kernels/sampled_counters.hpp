#pragma once

#include "profiler/analysis/traces/kernels/kernel_profiles.hpp"

namespace solverscope {

/// A launch counts only if this many samples lie within it, and no other work runs beside it.
inline constexpr std::int64_t kFewestKernelSamples = 3;

/// By the kernels' names.
std::map<StringId, SampledTraffic> trafficOfKernels(const LinkedTrace& linked,
                                                    const SelectedEvents& selected);

/// What one GPU's counters saw while a selection lasts. Samples at its edges count in proportion.
struct CounterTotals {
    std::int64_t device = 0;
    double sampledNs = 0;
    double readBytes = 0;
    double writtenBytes = 0;
    double smActiveNs = 0;
};

std::vector<CounterTotals> counterTotals(const Trace& trace, const SelectedEvents& selected);

} // namespace solverscope
