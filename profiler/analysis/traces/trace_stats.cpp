#include "profiler/analysis/traces/trace_stats.hpp"

#include "profiler/analysis/traces/findings/finding_rules.hpp"
#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/saturating.hpp"

#include <charconv>

namespace solverscope {
namespace {

constexpr std::int64_t kMostIterations = std::int64_t{1} << 31;

std::optional<double> quotientOf(std::optional<std::int64_t> total,
                                 std::optional<std::int64_t> parts) {
    if (!total || parts.value_or(0) < 1) {
        return std::nullopt;
    }
    return static_cast<double>(*total) / static_cast<double>(*parts);
}

template <class Entry>
std::optional<std::int64_t> sumOverDevices(const std::optional<std::vector<Entry>>& entries,
                                           std::int64_t Entry::* part) {
    if (!entries) {
        return std::nullopt;
    }
    std::int64_t total = 0;
    for (const Entry& entry : *entries) {
        total = saturatingSum(total, entry.*part);
    }
    return total;
}

/// The iterations of one solve, if the selection is the solves that the trace was made of.
std::optional<std::int64_t> recordedIterations(const Trace& trace, const TraceSummary& summary) {
    const auto entry = trace.metadata.find("iterations");
    if (entry == trace.metadata.end() || !summary.range || summary.range != measuredRange(trace)) {
        return std::nullopt;
    }
    const std::string& text = entry->second;
    std::int64_t count = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, count).ptr == end ? std::optional(count)
                                                               : std::nullopt;
}

/// A total has no time, so it cannot be placed in a range or a window.
Coverage coverageOf(const Trace& trace, const SelectedEvents& selected) {
    Coverage coverage = trace.coverage;
    if (selected.whole()) {
        return coverage;
    }
    for (const EventSummary& summary : trace.summaries) {
        coverage.hostCalls &= !isHostCall(summary.kind);
        coverage.kernels &= summary.kind != EventKind::Kernel;
        coverage.copies &= summary.kind != EventKind::Copy;
        coverage.memsets &= summary.kind != EventKind::Memset;
        coverage.ranges &= summary.kind != EventKind::Range;
    }
    if (selected.inRange() && (selected.stretches.empty() || !coverage.hostCalls)) {
        return {false, false, false, false, false, coverage.ranges && !selected.stretches.empty()};
    }
    return coverage;
}

LifecycleCounts countSelected(const LinkedTrace& linked, const SelectedEvents& selected,
                              const Coverage& coverage) {
    LifecycleCounts counts = countEvents(linked.trace(), linked.links(), selected.chosen, coverage);
    if (selected.whole()) {
        addSummaryCounts(linked.trace(), counts);
    }
    return counts;
}

/// What is true of the trace, whatever the selection.
void surveyTrace(const LinkedTrace& linked, TraceStats& stats) {
    const Trace& trace = linked.trace();
    std::vector<bool> called(trace.strings.size());
    for (EventIndex i = 0; i < trace.events.size(); ++i) {
        if (isHostCall(trace.events.kinds[i])) {
            called[linked.nameIndex(i)] = true;
        } else if (isDeviceWork(trace.events.kinds[i]) && linked.owners()[i] == kNoCall) {
            ++stats.unlaunched;
        }
    }
    for (const EventSummary& summary : trace.summaries) {
        if (isHostCall(summary.kind)) {
            called[static_cast<std::size_t>(summary.name)] = true;
        }
    }
    for (std::size_t name = 0; name < called.size() && !stats.everyCall; ++name) {
        stats.everyCall = called[name] && !recordedByDefault(trace.strings.texts()[name]);
    }
}

} // namespace

void PatternTotal::add(const Tally& part) {
    count = saturatingSum(count.value_or(0), part.count);
    timeNs = timeNs && part.totalNs ? std::optional(saturatingSum(*timeNs, *part.totalNs))
                                    : std::nullopt;
}

std::optional<std::int64_t> TraceStats::copiedBytes() const {
    std::int64_t bytes = 0;
    for (const Tally& transfer : tallies.transfers) {
        if (transfer.name != kMemsetTally) {
            if (!transfer.bytes) {
                return std::nullopt;
            }
            bytes = saturatingSum(bytes, *transfer.bytes);
        }
    }
    return coverage.copies ? std::optional(bytes) : std::nullopt;
}

std::optional<double> TraceStats::perRepetition(std::optional<std::int64_t> total) const {
    return quotientOf(total, summary.repetitions);
}

std::optional<double> TraceStats::perIteration(std::optional<std::int64_t> total) const {
    return quotientOf(total, iterations);
}

std::optional<std::int64_t> TraceStats::deviceTotal(std::int64_t DeviceTime::* part) const {
    return sumOverDevices(devices, part);
}

std::optional<std::int64_t> TraceStats::memoryTotal(std::int64_t MemoryCurve::* part) const {
    return sumOverDevices(memory, part);
}

TraceStats traceStats(const LinkedTrace& linked, const TraceSelection& selection,
                      std::optional<std::int64_t> iterations, const std::stop_token& stop) {
    const Trace& trace = linked.trace();
    const SelectedEvents selected = selectEvents(linked, selection);
    TraceStats stats{.selection = selection,
                     .summary = {.health = linked.health(), .metadata = trace.metadata},
                     .coverage = coverageOf(trace, selected)};
    TraceSummary& summary = stats.summary;
    if (const auto* range = std::get_if<NamedRange>(&selection)) {
        summary.range = range->name;
        if (selected.occurrences.empty()) {
            summary.health.problems.push_back(missingRange(trace, range->name));
            return stats;
        }
        summary.repetitions = std::ssize(selected.occurrences);
    }
    iterations = iterations ? iterations : recordedIterations(trace, summary);
    if (iterations > 0 && iterations <= kMostIterations) {
        stats.iterations = *iterations * summary.repetitions.value_or(1);
    }
    surveyTrace(linked, stats);
    summary.totals = countSelected(linked, selected, stats.coverage);
    stats.tallies = tallyEvents(linked, selected);
    if (stop.stop_requested() || (selected.stretches.empty() && !trace.summaries.empty())) {
        return stats;
    }

    if (!selected.stretches.empty()) {
        stats.elapsedNs = selected.elapsedNs();
    }
    if (stats.coverage.kernels) {
        stats.devices = deviceTimes(linked, selected);
    }
    if (stats.coverage.allocations) {
        stats.memory = memoryCurves(linked, selected);
    }
    if (stop.stop_requested()) {
        return stats;
    }
    const FindingInput input{linked, selected, stats, findRoundTrips(linked, selected),
                             findHandles(linked, selected)};
    if (stats.coverage.hostCalls) {
        stats.roundTrips = {std::ssize(input.trips.waits),
                            stats.devices ? std::optional(input.trips.stalledNs) : std::nullopt};
        stats.handles = {input.handles.created, input.totalNs(input.handles.events)};
        stats.inferredHandles = input.handles.inferred;
        for (const EventIndex i : input.handles.calls) {
            stats.handleCalls.try_emplace(*linked.callClass(i), PatternTotal{0, 0})
                .first->second.add({.count = 1, .totalNs = trace.events.durationsNs[i]});
        }
    }
    if (stats.devices && !stop.stop_requested()) {
        const HostContexts contexts(linked);
        stats.account = accountForTime(linked, selected, contexts, input.handles, *stats.devices);
        stats.attribution = attributeWork(linked, selected, contexts);
    }
    if (stop.stop_requested()) {
        return stats;
    }
    stats.kernels = profileKernels(linked, selected);
    stats.steps = stepsOf(linked, selected);
    stats.counters = counterTotals(trace, selected);
    stats.findings = applyFindingRules(input);
    return stats;
}

} // namespace solverscope
