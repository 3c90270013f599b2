#pragma once

#include "profiler/trace/index/trace_index.hpp"

#include <string_view>

namespace solverscope {

/// Some events of a trace, such as the results of a search, indexed like the whole of it.
struct EventSubset {
    std::vector<EventIndex> events; ///< By start, and then by index.
    std::vector<LaneIndex> lanes;   ///< One for each lane of the trace.
    std::optional<TimeSlice> extent;
};

/// Leaves out repeats, and events that have no place in a lane.
EventSubset subsetOf(const TraceIndex& index, std::vector<EventIndex> events,
                     const KernelColours& colours = {});

/// The events whose name holds the text, in any letter case.
std::vector<EventIndex> eventsNamed(const Trace& trace, std::string_view text);

} // namespace solverscope
