#include "profiler/trace/formats/assembly/profiler_steps.hpp"

#include "profiler/trace/calls/spans.hpp"

#include <map>
#include <utility>

namespace solverscope {

void makeStepsRanges(Trace& trace) {
    std::vector<bool> steps;
    steps.reserve(trace.strings.size());
    for (const std::string& name : trace.strings.texts()) {
        steps.push_back(rangeGroupName(name) == kStepRange);
    }
    EventColumns& events = trace.events;
    std::map<std::pair<ProcessId, StringId>, EventIndex> latest;
    for (EventIndex i = 0; i < events.size(); ++i) {
        EventKind& kind = events.kinds[i];
        if (!steps[static_cast<std::size_t>(events.names[i])] ||
            (!isFrameworkSpan(kind) && kind != EventKind::Range)) {
            continue;
        }
        const auto [entry, fresh] = latest.try_emplace({trace.eventProcess(i), events.names[i]}, i);
        const EventIndex before = entry->second;
        // If a step is listed under two categories, one of its records stays an operation.
        const bool twice = !fresh && events.tracks[before] == events.tracks[i] &&
                           events.startsNs[i] < events.endNs(before);
        if (!twice) {
            entry->second = i;
        }
        kind = twice ? EventKind::HostOperation : EventKind::Range;
    }
}

} // namespace solverscope
