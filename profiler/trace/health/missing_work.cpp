#include "profiler/trace/health/missing_work.hpp"

#include "profiler/trace/calls/calls.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/record/recorded_names.hpp"
#include "profiler/trace/saturating.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace solverscope {
namespace {

/// When some stream of a process was being captured into a graph. A capture whose end is missing
/// gives no span, so that it cannot excuse the rest of the trace.
SpanUnion streamCaptures(const Trace& trace) {
    std::vector<int> steps;
    steps.reserve(trace.strings.size());
    for (const std::string& name : trace.strings.texts()) {
        steps.push_back(int{beginsStreamCapture(name)} - int{endsStreamCapture(name)});
    }
    std::vector<std::tuple<ProcessId, std::int64_t, int>> edges;
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        const int step = steps[static_cast<std::size_t>(trace.events.names[i])];
        const bool neverBegan = step > 0 && trace.events.failed[i] != 0;
        if (step != 0 && !neverBegan && isHostCall(trace.events.kinds[i]) &&
            trace.events.timed(i)) {
            edges.emplace_back(trace.eventProcess(i), trace.events.startsNs[i], step);
        }
    }
    std::sort(edges.begin(), edges.end());
    std::vector<ProcessSpan> spans;
    std::map<ProcessId, std::vector<std::int64_t>> begun;
    for (const auto& [process, timeNs, step] : edges) {
        std::vector<std::int64_t>& open = begun[process];
        if (step > 0) {
            open.push_back(timeNs);
        } else if (!open.empty()) {
            spans.push_back({process, open.back(), timeNs});
            open.pop_back();
        }
    }
    return SpanUnion(std::move(spans));
}

/// Other tools stop recording without waiting for the GPU, so the work that was still queued is
/// absent. This gives the start of the launch from which on that can be so, for each process.
std::vector<std::int64_t> cutOffTimesNs(const Trace& trace, const std::vector<CallRecord>& calls) {
    const EventColumns& events = trace.events;
    std::vector<std::int64_t> timesNs(trace.processes.size(), kTimeLimitNs);
    if (!trace.metadata.contains(kImportedFromKey)) {
        return timesNs;
    }
    std::int64_t firstNs = kTimeLimitNs;
    std::int64_t lastNs = -kTimeLimitNs;
    std::map<TrackId, EventIndex> lastWork;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (events.timed(i) && (isHostCall(events.kinds[i]) || isDeviceWork(events.kinds[i]))) {
            firstNs = std::min(firstNs, events.startsNs[i]);
            lastNs = std::max(lastNs, events.endNs(i));
        }
        if (events.timed(i) && isDeviceWork(events.kinds[i])) {
            EventIndex& last = lastWork.try_emplace(events.tracks[i], i).first->second;
            last = events.endNs(i) > events.endNs(last) ? i : last;
        }
    }
    // A stream that stops long before the trace does has lost records, or has nothing queued.
    for (const auto& [stream, work] : lastWork) {
        const CorrelationKey key = correlationKey(trace, work);
        const auto launch = std::ranges::lower_bound(calls, key, {}, &CallRecord::key);
        if (spanNs(events.endNs(work), lastNs) <= spanNs(firstNs, lastNs) / 20 &&
            launch != calls.end() && launch->key == key) {
            std::int64_t& timeNs = timesNs[static_cast<std::size_t>(trace.eventProcess(work))];
            timeNs = std::min(timeNs, events.startsNs[launch->event]);
        }
    }
    return timesNs;
}

struct LaunchCount {
    std::int64_t all = 0;
    std::int64_t withoutWork = 0;
};

/// The launches that should have run something: they succeeded, and went into no graph.
struct Launches {
    LaunchCount plain;
    LaunchCount graphs;
};

Launches timelineLaunches(const Trace& trace, const CallClasses& classes) {
    std::vector<CorrelationKey> workKeys;
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        const EventKind kind = trace.events.kinds[i];
        // A graph with only host nodes has no device work that could be missing.
        if (isDeviceWork(kind) ||
            (kind == EventKind::Mark && trace.eventName(i) == kGraphWithoutWorkName)) {
            workKeys.push_back(correlationKey(trace, i));
        }
    }
    std::sort(workKeys.begin(), workKeys.end());
    const std::vector<CallRecord> calls = lifecycleCalls(trace, classes);
    std::vector<bool> ranWork(trace.events.size());
    for (const CallRecord& call : calls) {
        if (std::binary_search(workKeys.begin(), workKeys.end(), call.key)) {
            ranWork[call.outermost] = true;
        }
    }
    const SpanUnion captures = streamCaptures(trace);
    const std::vector<std::int64_t> cutOffNs = cutOffTimesNs(trace, calls);
    Launches launches;
    for (const CallRecord& call : calls) {
        if ((call.what == Lifecycle::Launch || call.what == Lifecycle::GraphLaunch) &&
            call.counted() && trace.events.failed[call.event] == 0 &&
            !captures.holdsStartOf(trace, call.event)) {
            LaunchCount& count = call.what == Lifecycle::Launch ? launches.plain : launches.graphs;
            ++count.all;
            const bool cutOff = trace.events.startsNs[call.event] >
                                cutOffNs[static_cast<std::size_t>(trace.eventProcess(call.event))];
            count.withoutWork += ranWork[call.event] || cutOff ? 0 : 1;
        }
    }
    return launches;
}

/// Each launch, of a kernel or a graph, should run at least one kernel. Totals do not show which
/// launches a stream capture recorded, but the first launch of that graph makes up for them.
MissingWork compareTotals(const Trace& trace, const Launches& timeline) {
    std::int64_t plain = timeline.plain.all;
    std::int64_t graphs = timeline.graphs.all;
    std::int64_t kernels = std::ranges::count(trace.events.kinds, EventKind::Kernel);
    std::int64_t captures = 0;
    for (const EventSummary& summary : trace.summaries) {
        const std::string& name = trace.strings[summary.name];
        const auto add = [&](std::int64_t& total, bool applies) {
            total = saturatingSum(total, applies ? summary.count : 0);
        };
        add(kernels, summary.kind == EventKind::Kernel);
        if (isHostCall(summary.kind)) {
            add(plain, classifyApi(name) == Lifecycle::Launch);
            add(graphs, classifyApi(name) == Lifecycle::GraphLaunch);
            add(captures, endsStreamCapture(name));
        }
    }
    MissingWork missing;
    if (captures == 0 && kernels < plain) {
        missing.launches = {plain - kernels,
                            fmt::format("{} kernels for {} launches", kernels, plain)};
    }
    if (kernels < saturatingSum(plain, std::max<std::int64_t>(graphs - captures, 0))) {
        missing.unexpandedGraphs = {
            graphs, fmt::format("{} kernels for these and {} plain launches", kernels, plain)};
    }
    return missing;
}

} // namespace

MissingWork findMissingWork(const Trace& trace, const CallClasses& classes) {
    if (!trace.coverage.kernels) {
        return {};
    }
    const Launches launches = timelineLaunches(trace, classes);
    if (std::ranges::any_of(trace.summaries, [](const EventSummary& summary) {
            return summary.kind == EventKind::Kernel || isHostCall(summary.kind);
        })) {
        return compareTotals(trace, launches);
    }
    const auto source = trace.metadata.find(kImportedFromKey);
    if (source != trace.metadata.end() && source->second.starts_with("nsys") &&
        launches.graphs.withoutWork == launches.graphs.all) {
        return {{launches.plain.withoutWork}, {launches.graphs.all}};
    }
    return {{launches.plain.withoutWork + launches.graphs.withoutWork}};
}

} // namespace solverscope
