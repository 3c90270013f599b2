#include "profiler/trace/health/graph_loops.hpp"

#include "profiler/trace/calls/calls.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <unordered_set>

namespace solverscope {

struct GraphCallNames {
    explicit GraphCallNames(const StringPool& strings) : classes(classifyNames(strings)) {
        for (const std::string& name : strings.texts()) {
            conditions.push_back(createsGraphCondition(name));
        }
    }

    CallClasses classes;
    std::vector<bool> conditions;
};

namespace {

bool isLoopWork(const EventColumns& events, std::size_t i) {
    return isDeviceWork(events.kinds[i]) && events.graphs[i] != 0 && events.correlations[i] == 0;
}

/// Graph launches and loop work at their start, and waits at their end, in order of time.
std::vector<std::pair<std::int64_t, EventIndex>> loopMoments(const EventColumns& events,
                                                             const CallClasses& classes,
                                                             std::span<const EventIndex> process) {
    std::vector<std::pair<std::int64_t, EventIndex>> moments;
    for (const EventIndex i : process) {
        if (!events.timed(i) || events.failed[i] != 0) {
            continue;
        }
        const auto what = isHostCall(events.kinds[i])
                              ? classes[static_cast<std::size_t>(events.names[i])]
                              : std::nullopt;
        if (what == Lifecycle::GraphLaunch || isLoopWork(events, i)) {
            moments.emplace_back(events.startsNs[i], i);
        } else if (what == Lifecycle::StreamSync || what == Lifecycle::DeviceSync ||
                   what == Lifecycle::EventSync) {
            moments.emplace_back(events.endNs(i), i);
        }
    }
    std::ranges::sort(moments);
    return moments;
}

void assignProcessLoopWork(EventColumns& events, const CallClasses& classes,
                           std::span<const EventIndex> process) {
    if (std::ranges::none_of(process, [&](EventIndex i) { return isLoopWork(events, i); })) {
        return;
    }
    EventIndex latest = kNoCall;
    bool alone = false; // No earlier launch can still be running.
    bool idle = true;   // Nor can the latest.
    for (const auto& [timeNs, i] : loopMoments(events, classes, process)) {
        const bool sameThread = latest != kNoCall && events.tracks[i] == events.tracks[latest];
        if (!isHostCall(events.kinds[i])) {
            // Work after a wait shows that the wait was for something else.
            idle = false;
            events.correlations[i] = alone ? events.correlations[latest] : 0;
        } else if (classes[static_cast<std::size_t>(events.names[i])] != Lifecycle::GraphLaunch) {
            idle = idle || sameThread;
        } else if (!sameThread || timeNs >= events.endNs(latest)) {
            // This is a new launch, and not the driver's record inside the latest one.
            latest = i;
            alone = std::exchange(idle, false);
        }
    }
}

std::vector<EventIndex> eventsFrom(const Trace& trace, std::size_t first) {
    std::vector<EventIndex> events(trace.events.size() - first);
    std::iota(events.begin(), events.end(), static_cast<EventIndex>(first));
    return events;
}

void judgeLoopTotals(Trace& trace, const GraphCallNames& names) {
    bool conditional = false;
    bool launched = false;
    for (const EventSummary& summary : trace.summaries) {
        const auto name = static_cast<std::size_t>(summary.name);
        conditional = conditional || names.conditions[name];
        launched = launched || names.classes[name] == Lifecycle::GraphLaunch;
    }
    if (conditional && launched) {
        trace.addLoss(loss::kGraphLoops, 1, "totals cannot show a second pass");
    }
}

} // namespace

void assignLoopWork(Trace& trace, std::size_t first) {
    assignProcessLoopWork(trace.events, classifyNames(trace.strings), eventsFrom(trace, first));
}

void GraphLoopCheck::noteKernel(std::uint64_t node, EventIndex event, std::uint32_t correlation) {
    if (correlation == 0) {
        m_withoutLaunch.emplace_back(node, event);
    } else {
        noteLaunchOf(node, correlation);
    }
}

void GraphLoopCheck::noteLaunchOf(std::uint64_t node, std::uint32_t correlation) {
    m_nodeRepeated =
        m_nodeRepeated || std::exchange(m_lastLaunchOfNode[node], correlation) == correlation;
}

void GraphLoopCheck::judge(Trace& trace, std::size_t first) {
    judge(trace, GraphCallNames(trace.strings), eventsFrom(trace, first));
}

void GraphLoopCheck::judge(Trace& trace, const GraphCallNames& names,
                           std::span<const EventIndex> process) {
    const EventColumns& events = trace.events;
    const auto nameOfEvent = [&](EventIndex i) {
        return static_cast<std::size_t>(events.names[i]);
    };
    const auto succeeded = [&](EventIndex i) {
        return isHostCall(events.kinds[i]) && events.failed[i] == 0;
    };
    if (std::ranges::none_of(process, [&](EventIndex i) {
            return succeeded(i) && names.conditions[nameOfEvent(i)];
        })) {
        return;
    }
    std::unordered_set<std::uint32_t> graphWork;
    for (const EventIndex i : process) {
        if (isDeviceWork(events.kinds[i]) && events.graphs[i] != 0 && events.correlations[i] != 0) {
            graphWork.insert(events.correlations[i]);
        }
    }
    std::unordered_set<std::uint32_t> launches;
    for (const EventIndex i : process) {
        if (succeeded(i) && (names.classes[nameOfEvent(i)] == Lifecycle::GraphLaunch ||
                             graphWork.contains(events.correlations[i]))) {
            launches.insert(events.correlations[i]);
        }
    }
    if (launches.empty()) {
        return;
    }
    // Counts within a range find work through its launch, and so would miss work without one.
    const auto unlaunched = std::ranges::count_if(process, [&](EventIndex i) {
        return isDeviceWork(events.kinds[i]) && events.graphs[i] != 0 &&
               !launches.contains(events.correlations[i]);
    });
    if (unlaunched > 0) {
        trace.addLoss(
            loss::kGraphLoops, 1,
            fmt::format("{} records have no known launch, and so lie in no range", unlaunched));
        return;
    }
    for (const auto& [node, event] : m_withoutLaunch) {
        noteLaunchOf(node, events.correlations[event]);
    }
    if (!m_nodeRepeated) {
        trace.addLoss(loss::kGraphLoops, 1, "no launch shows a second pass");
    }
}

void checkImportedLoops(Trace& trace, std::vector<GraphKernel> kernels) {
    if (!trace.coverage.kernels) {
        return;
    }
    const GraphCallNames names(trace.strings);
    judgeLoopTotals(trace, names);
    const auto processOf = [&](EventIndex i) {
        return static_cast<std::size_t>(trace.eventProcess(i));
    };
    std::vector<std::vector<EventIndex>> processes(trace.processes.size());
    for (EventIndex i = 0; i < trace.events.size(); ++i) {
        processes[processOf(i)].push_back(i);
    }
    // The check needs the kernels of one launch to be adjacent.
    std::ranges::stable_sort(kernels, {}, [&](const GraphKernel& kernel) {
        return std::pair(trace.events.correlations[kernel.event],
                         trace.events.startsNs[kernel.event]);
    });
    std::vector<GraphLoopCheck> checks(processes.size());
    for (const auto& [event, node] : kernels) {
        checks[processOf(event)].noteKernel(node, event, trace.events.correlations[event]);
    }
    for (std::size_t process = 0; process < processes.size(); ++process) {
        assignProcessLoopWork(trace.events, names.classes, processes[process]);
        checks[process].judge(trace, names, processes[process]);
    }
}

} // namespace solverscope
