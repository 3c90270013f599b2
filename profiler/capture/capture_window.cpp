#include "profiler/capture/capture_window.hpp"

#include "profiler/trace/calls/calls.hpp"
#include "profiler/trace/calls/range_members.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

namespace solverscope {
namespace {

/// A block that is released after the window must not look like a leak.
void keepLaterReleases(const Trace& trace, std::vector<bool>& kept) {
    const EventColumns& events = trace.events;
    std::set<std::pair<ProcessId, std::uint64_t>> live;
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (events.kinds[i] == EventKind::Allocation && kept[i]) {
            live.emplace(trace.eventProcess(i), events.addresses[i]);
        } else if (events.kinds[i] == EventKind::Release &&
                   live.erase({trace.eventProcess(i), events.addresses[i]}) > 0) {
            kept[i] = true;
        }
    }
}

/// Keeps the samples from the first event that is left to the last.
void trimCounters(Trace& trace) {
    std::int64_t firstNs = kTimeLimitNs;
    std::int64_t lastNs = -kTimeLimitNs;
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (trace.events.timed(i) && trace.events.kinds[i] != EventKind::Release) {
            firstNs = std::min(firstNs, trace.events.startsNs[i]);
            lastNs = std::max(lastNs, trace.events.endNs(i));
        }
    }
    for (const CounterSeries& series : std::exchange(trace.counters, {})) {
        for (std::size_t i = 0; i + 1 < series.values.size() && series.timesNs[i] < lastNs; ++i) {
            if (series.timesNs[i + 1] > firstNs) {
                trace.addSample(series.device, series.counter, series.timesNs[i], series.values[i]);
                if (i + 2 == series.values.size() || series.timesNs[i + 1] >= lastNs) {
                    trace.addSample(series.device, series.counter, series.timesNs[i + 1], 0);
                }
            }
        }
    }
}

/// `members(owners)` says which events belong to the windows.
template <class Members>
void keepWindows(Trace& trace, const SpanUnion& windows, const Members& members,
                 const std::string& description) {
    if (windows.empty()) {
        trace.addLoss(loss::kMissingWindow, 1, description);
        return;
    }
    const EventColumns& events = trace.events;
    const std::vector<EventIndex> owners = linkCalls(trace).owners;
    std::vector<bool> kept = members(owners);
    for (std::size_t i = 0; i < events.size(); ++i) {
        // Untimed events are kept, because they may lie inside and the health check needs them.
        // Work without a recorded launch is placed by its own start.
        const std::size_t origin = owners[i] == kNoCall ? i : owners[i];
        const bool orphan = owners[i] == kNoCall && isDeviceWork(events.kinds[i]);
        if (!events.timed(origin) || (orphan && windows.holdsStartOf(trace, i))) {
            kept[i] = true;
        }
    }
    keepLaterReleases(trace, kept);
    trace.events.keepOnly(kept);
    trimCounters(trace);
    trace.metadata["window"] = description;
}

} // namespace

void keepInsideRange(Trace& trace, std::string_view name) {
    const std::vector<EventIndex> occurrences = rangeOccurrences(trace, name);
    keepWindows(
        trace, spansOf(trace, occurrences),
        [&](const auto& owners) { return eventsInRange(trace, owners, occurrences); },
        fmt::format("the NVTX range '{}'", name));
}

void keepWhileProfiling(Trace& trace) {
    std::vector<int> switches;
    switches.reserve(trace.strings.size());
    for (const std::string& name : trace.strings.texts()) {
        switches.push_back(int{startsProfiling(name)} - int{stopsProfiling(name)});
    }
    const EventColumns& events = trace.events;
    std::vector<ProcessSpan> spans;
    std::map<ProcessId, std::size_t> open;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const int change = switches[static_cast<std::size_t>(events.names[i])];
        if (change == 0 || !isHostCall(events.kinds[i]) || !events.timed(i)) {
            continue;
        }
        // As in CUDA, the calls do not nest: a second start or stop changes nothing.
        const ProcessId process = trace.eventProcess(i);
        if (const auto window = open.find(process); change > 0 && window == open.end()) {
            open[process] = spans.size();
            spans.push_back({process, events.startsNs[i], kTimeLimitNs});
        } else if (change < 0 && window != open.end()) {
            spans[window->second].endNs = events.startsNs[i];
            open.erase(window);
        }
    }
    const SpanUnion windows(std::move(spans));
    keepWindows(
        trace, windows, [&](const auto& owners) { return eventsBegunIn(trace, owners, windows); },
        "cudaProfilerStart to cudaProfilerStop");
}

} // namespace solverscope
