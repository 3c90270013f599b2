#include "profiler/trace/calls/call_classes.hpp"

#include "profiler/trace/calls/correlation.hpp"
#include "profiler/trace/record/api_names.hpp"

#include <algorithm>

namespace solverscope {
namespace {

struct StartedWork {
    bool named = false; ///< A record whose name says what the call is.
    bool kernel = false;
    bool copy = false;
    bool memset = false;
    bool several = false;
    bool inGraph = false;

    void add(const EventColumns& events, EventIndex work) {
        several = kernel || copy || memset;
        kernel |= events.kinds[work] == EventKind::Kernel;
        copy |= events.kinds[work] == EventKind::Copy;
        memset |= events.kinds[work] == EventKind::Memset;
        inGraph |= events.graphs[work] != 0;
    }

    /// If the source does not mark graphs, a graph launch shows by starting more work than other
    /// calls.
    [[nodiscard]] std::optional<Lifecycle> callClass(bool graphsMarked) const {
        if (named || !(kernel || copy || memset)) {
            return std::nullopt;
        }
        if (inGraph || (!graphsMarked && several && (kernel || (copy && memset)))) {
            return Lifecycle::GraphLaunch;
        }
        return kernel ? Lifecycle::Launch : copy ? Lifecycle::Memcpy : Lifecycle::Memset;
    }
};

/// `calls` are ordered by key.
void classifyByWork(const Trace& trace, const std::vector<KeyedCall>& calls, CallClasses& classes) {
    const EventColumns& events = trace.events;
    std::vector<StartedWork> started(calls.size());
    bool graphsMarked = false;
    std::size_t nearWork = 0;
    std::size_t nearCall = 0;
    for (EventIndex i = 0; i < events.size(); ++i) {
        const bool work = isDeviceWork(events.kinds[i]);
        if (!work && !classes[i]) {
            continue;
        }
        graphsMarked |= work && events.graphs[i] != 0;
        const CorrelationKey key = correlationKey(trace, i);
        std::size_t& at = work ? nearWork : nearCall;
        at = findKeyNear(calls, key, at);
        if (at < calls.size() && calls[at].key == key) {
            if (work) {
                started[at].add(events, i);
            } else {
                started[at].named = true;
            }
        }
    }
    for (std::size_t at = 0, first = 0; at < calls.size(); ++at) {
        first = calls[at].key == calls[first].key ? first : at;
        classes[calls[at].call] = started[first].callClass(graphsMarked);
    }
}

} // namespace

CallClasses classifyNames(const StringPool& strings) {
    CallClasses classes(strings.size());
    std::ranges::transform(strings.texts(), classes.begin(), classifyApi);
    return classes;
}

CallClasses classifyCalls(const Trace& trace) {
    const EventColumns& events = trace.events;
    const CallClasses byName = classifyNames(trace.strings);
    CallClasses classes(events.size());
    std::vector<KeyedCall> others;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (isHostCall(events.kinds[i])) {
            classes[i] = byName[static_cast<std::size_t>(events.names[i])];
            // The counts are CUDA's, so ROCm's calls stay out of them.
            if (!classes[i] && events.correlations[i] != 0 &&
                !trace.eventName(i).starts_with("hip")) {
                others.push_back({correlationKey(trace, i), i});
            }
        }
    }
    if (!std::ranges::is_sorted(others, {}, &KeyedCall::key)) {
        std::ranges::stable_sort(others, {}, &KeyedCall::key);
    }
    if (!others.empty()) {
        classifyByWork(trace, others, classes);
    }
    return classes;
}

} // namespace solverscope
