#include "profiler/trace/index/event_subset.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace solverscope {

EventSubset subsetOf(const TraceIndex& index, std::vector<EventIndex> events,
                     const KernelColours& colours) {
    std::erase_if(events, [&](EventIndex event) { return !index.hasLane(event); });
    const auto rank = [&](EventIndex i) { return std::pair(index.trace().events.startsNs[i], i); };
    if (!std::ranges::is_sorted(events, {}, rank)) {
        std::ranges::sort(events, {}, rank);
    }
    events.erase(std::unique(events.begin(), events.end()), events.end());

    EventSubset subset;
    std::vector<bool> wanted(index.trace().events.size());
    for (const EventIndex event : events) {
        wanted[event] = true;
        const TimeSlice slice = index.sliceOf(event);
        const TimeSlice known = subset.extent.value_or(slice);
        subset.extent = {known.startNs, std::max(known.endNs, slice.endNs)};
    }
    subset.lanes = index.lanesOf(wanted, colours);
    subset.events = std::move(events);
    return subset;
}

std::vector<EventIndex> eventsNamed(const Trace& trace, std::string_view text) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    std::vector<bool> matches;
    for (const std::string& name : trace.strings.texts()) {
        matches.push_back(!std::ranges::search(name, text, {}, lower, lower).empty());
    }
    std::vector<EventIndex> events;
    for (EventIndex i = 0; i < trace.events.size(); ++i) {
        if (matches[static_cast<std::size_t>(trace.events.names[i])]) {
            events.push_back(i);
        }
    }
    return events;
}

} // namespace solverscope
