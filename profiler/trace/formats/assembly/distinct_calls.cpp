#include "profiler/trace/formats/assembly/distinct_calls.hpp"

#include "profiler/trace/calls/call_classes.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace solverscope {
namespace {

/// Ordered by id, and then so that the records of one call follow one another.
std::vector<EventIndex> correlatedRecords(const Trace& trace) {
    const EventColumns& events = trace.events;
    std::vector<EventIndex> records;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (isHostCall(events.kinds[i]) && events.correlations[i] != 0) {
            records.push_back(i);
        }
    }
    const auto place = [&](EventIndex i) {
        return std::tuple(trace.eventProcess(i), events.tracks[i], !events.timed(i),
                          events.startsNs[i], -events.durationsNs[i]);
    };
    const auto before = [&](EventIndex a, EventIndex b) {
        return events.correlations[a] != events.correlations[b]
                   ? events.correlations[a] < events.correlations[b]
                   : place(a) < place(b);
    };
    if (!std::ranges::is_sorted(records, before)) {
        std::ranges::stable_sort(records, before);
    }
    return records;
}

void orderByIdAndStart(const Trace& trace, std::vector<DistinctCall>& calls) {
    const auto rank = [&](const DistinctCall& call) {
        const Track& thread =
            trace.tracks[static_cast<std::size_t>(trace.events.tracks[call.event])];
        return std::tuple(call.fileId, trace.events.startsNs[call.event],
                          trace.processes[static_cast<std::size_t>(thread.process)].pid, thread.id);
    };
    if (!std::ranges::is_sorted(calls, {}, rank)) {
        std::ranges::stable_sort(calls, {}, rank);
    }
}

} // namespace

DistinctCalls separateCalls(Trace& trace) {
    EventColumns& events = trace.events;
    const CallClasses classes = classifyNames(trace.strings);
    const std::vector<EventIndex> records = correlatedRecords(trace);
    std::uint32_t lastId = events.empty() ? 0 : std::ranges::max(events.correlations);
    DistinctCalls found;
    found.calls.reserve(records.size());
    for (const EventIndex i : records) {
        const auto what = classes[static_cast<std::size_t>(events.names[i])];
        DistinctCall* previous = found.calls.empty() ? nullptr : &found.calls.back();
        const bool repeated = previous != nullptr && previous->fileId == events.correlations[i] &&
                              trace.eventProcess(previous->event) == trace.eventProcess(i);
        const bool sameCall =
            repeated && events.tracks[i] == events.tracks[previous->event] &&
            (!events.timed(i) || events.startsNs[i] <= events.endNs(previous->event));
        if (sameCall) {
            previous->what = previous->what ? previous->what : what;
            events.correlations[i] = events.correlations[previous->event];
            continue;
        }
        found.calls.push_back({events.correlations[i], i, what});
        if (repeated && lastId < std::numeric_limits<std::uint32_t>::max()) {
            events.correlations[i] = ++lastId;
            found.renumbered = true;
        }
    }
    orderByIdAndStart(trace, found.calls);
    return found;
}

} // namespace solverscope
