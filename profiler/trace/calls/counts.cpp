#include "profiler/trace/calls/counts.hpp"

#include "profiler/trace/calls/range_members.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/saturating.hpp"

#include <set>

namespace solverscope {
namespace {

std::optional<Lifecycle> deviceCountOf(EventKind kind) {
    switch (kind) {
    case EventKind::Kernel:
        return Lifecycle::Kernels;
    case EventKind::Copy:
        return Lifecycle::GpuMemcpy;
    case EventKind::Memset:
        return Lifecycle::GpuMemset;
    default:
        return std::nullopt;
    }
}

LifecycleCounts zeroCounts(const Coverage& coverage) {
    const auto zeroIf = [](bool known) {
        return known ? std::optional<std::int64_t>(0) : std::nullopt;
    };
    LifecycleCounts counts;
    counts.values.fill(zeroIf(coverage.hostCalls));
    counts[Lifecycle::Kernels] = zeroIf(coverage.kernels);
    counts[Lifecycle::GpuMemcpy] = zeroIf(coverage.copies);
    counts[Lifecycle::GpuMemset] = zeroIf(coverage.memsets);
    return counts;
}

void addToCount(LifecycleCounts& counts, std::optional<Lifecycle> what, std::int64_t amount) {
    if (what && counts[*what]) {
        counts[*what] = saturatingSum(*counts[*what], amount);
    }
}

} // namespace

LifecycleCounts countEvents(const Trace& trace, const CallLinks& links,
                            const std::vector<bool>& chosen, const Coverage& coverage) {
    const EventColumns& events = trace.events;
    LifecycleCounts counts = zeroCounts(coverage);
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (chosen[i]) {
            addToCount(counts,
                       links.owners[i] == i ? links.classes[i] : deviceCountOf(events.kinds[i]), 1);
        }
    }
    return counts;
}

void addSummaryCounts(const Trace& trace, LifecycleCounts& counts) {
    for (const EventSummary& summary : trace.summaries) {
        const auto what = isHostCall(summary.kind) ? classifyApi(trace.strings[summary.name])
                                                   : deviceCountOf(summary.kind);
        addToCount(counts, what, summary.count);
    }
}

LifecycleCounts countLifecycle(const Trace& trace) {
    LifecycleCounts counts = countEvents(
        trace, linkCalls(trace), std::vector<bool>(trace.events.size(), true), trace.coverage);
    addSummaryCounts(trace, counts);
    return counts;
}

RangeCounts countInRange(const Trace& trace, std::string_view nvtxRangeName) {
    const std::vector<EventIndex> occurrences = rangeOccurrences(trace, nvtxRangeName);
    RangeCounts result{.occurrences = std::ssize(occurrences)};
    if (!spansOf(trace, occurrences).empty() && trace.coverage.hostCalls) {
        const CallLinks links = linkCalls(trace);
        result.counts = countEvents(trace, links, eventsInRange(trace, links.owners, occurrences),
                                    trace.coverage);
    }
    return result;
}

std::vector<std::string> rangeNames(const Trace& trace) {
    std::vector<bool> seen(trace.strings.size());
    std::set<std::string> names;
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        const auto name = static_cast<std::size_t>(trace.events.names[i]);
        if (trace.events.kinds[i] == EventKind::Range && !seen[name]) {
            seen[name] = true;
            names.emplace(rangeGroupName(trace.eventName(i)));
        }
    }
    return {names.begin(), names.end()};
}

} // namespace solverscope
