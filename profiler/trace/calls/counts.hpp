#pragma once

#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/calls/calls.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/trace.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

/// Totals over the whole trace. A runtime call and the driver calls under it count once.
LifecycleCounts countLifecycle(const Trace& trace);

/// Totals over the chosen events, of the kinds that are covered.
LifecycleCounts countEvents(const Trace& trace, const CallLinks& links,
                            const std::vector<bool>& chosen, const Coverage& coverage);

/// Adds the events that the source gives only as totals.
void addSummaryCounts(const Trace& trace, LifecycleCounts& counts);

struct RangeCounts {
    std::int64_t occurrences = 0;
    LifecycleCounts counts; ///< Totals over all occurrences.

    bool operator==(const RangeCounts&) const = default;
};

/// Counts the events of eventsInRange(). Nested or overlapping occurrences count a call once. If
/// the range never occurs, every count is empty.
RangeCounts countInRange(const Trace& trace, std::string_view nvtxRangeName);

/// The distinct names of the trace's ranges, without step numbers, sorted.
std::vector<std::string> rangeNames(const Trace& trace);

} // namespace solverscope
