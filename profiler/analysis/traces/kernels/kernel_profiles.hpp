#pragma once

#include "profiler/analysis/traces/kernels/kernel_names.hpp"
#include "profiler/analysis/traces/selection.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// The events of one name that have the same attributes.
struct AttributeTally {
    std::array<std::string, Attribute::Count> values;
    std::int64_t count = 0;
    std::int64_t gpuNs = 0;
};

/// The durations in [fromNs, toNs).
struct DurationBin {
    std::int64_t fromNs = 0;
    std::int64_t toNs = 0;
    std::int64_t count = 0;
};

/// What the counters saw during the samples that lie wholly within a kernel's launches.
struct SampledTraffic {
    std::int64_t samples = 0;
    double ns = 0;
    double bytes = 0;      ///< Read from DRAM and written to it.
    double smActiveNs = 0; ///< The time, weighted by the share of the SMs that were active.
};

struct KernelProfile {
    std::int64_t p50Ns = 0;
    std::int64_t p95Ns = 0;
    std::int64_t p99Ns = 0;
    std::vector<DurationBin> histogram;   ///< The bins that hold any. There are 20 to a decade.
    std::vector<AttributeTally> launches; ///< The longest total first.
    SampledTraffic traffic;
};

/// By the names of the selection's timed kernels.
using KernelProfiles = std::map<std::string, KernelProfile, std::less<>>;

KernelProfiles profileKernels(const LinkedTrace& linked, const SelectedEvents& selected);

/// `totals` hold a count and a time for each set of attributes. The longest total comes first.
std::vector<AttributeTally>
attributeTallies(const AttributeTable& table,
                 const std::map<AttributesId, std::pair<std::int64_t, std::int64_t>>& totals);

} // namespace solverscope
