#include "profiler/report/traces/trace_tables.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "profiler/report/traces/trace_metrics.hpp"
#include "profiler/trace/health/health.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

namespace mt = metric::trace;

std::string metadataFact(const TraceSummary& summary, const char* key, std::string_view before,
                         std::string_view after) {
    const auto entry = summary.metadata.find(key);
    return entry == summary.metadata.end() ? std::string()
                                           : fmt::format("{}{}{}", before, entry->second, after);
}

Table tallyTable(Table table, const TraceStats& stats, const std::vector<Tally>& tallies,
                 bool covered) {
    table.columns.insert(table.columns.end(),
                         {mt::kEvents, metric::kPerRepetition, mt::kEventsPerIteration, mt::kTime,
                          mt::kTimePerRepetition, mt::kTimePerIteration, mt::kMean, mt::kShortest,
                          mt::kLongest});
    table.whenEmpty = covered ? "None." : kCannotSay;
    for (const Tally& tally : tallies) {
        table.rows.push_back(
            {{tally.name, tally.count, toCell(stats.perRepetition(tally.count)),
              toCell(stats.perIteration(tally.count)), microsecondsCell(tally.totalNs),
              microsecondsCell(stats.perRepetition(tally.totalNs)),
              microsecondsCell(stats.perIteration(tally.totalNs)),
              quotientCell(tally.totalNs, tally.timed, 1e-3), microsecondsCell(tally.minNs),
              microsecondsCell(tally.maxNs)}});
    }
    return table;
}

const char* whyNoFindings(const TraceStats& stats) {
    if (!stats.findings) {
        return "No findings can be made without a timeline.";
    }
    if (!stats.summary.health.healthy()) {
        return "No findings in what was recorded, but the trace is unhealthy.";
    }
    return stats.coverage.hostCalls && stats.coverage.kernels
               ? "No findings."
               : "No findings, but most need both the host's calls and the GPU's work.";
}

} // namespace

std::string subjectText(const TraceSummary& summary) {
    std::string text = metadataFact(summary, "program", " ", "") +
                       metadataFact(summary, "candidate", " ", "") +
                       metadataFact(summary, "case", " on ", "") +
                       metadataFact(summary, "configuration", " (", ")");
    return text.erase(0, 1);
}

std::string selectionText(const TraceStats& stats) {
    if (const auto* window = std::get_if<TimeWindow>(&stats.selection)) {
        return "a window of " + wording::duration(static_cast<double>(window->endNs) -
                                                  static_cast<double>(window->startNs));
    }
    const TraceSummary& summary = stats.summary;
    return summary.range
               ? fmt::format("{} of the range '{}'",
                             wording::counted(summary.repetitions.value_or(0), "occurrence"),
                             *summary.range)
               : "the whole trace";
}

Table traceCountsTable(const TraceSummary& summary) {
    return traceCountsTable(TraceStats{.summary = summary});
}

Table traceCountsTable(const TraceStats& stats) {
    const TraceSummary& summary = stats.summary;
    const std::string subject = subjectText(summary);
    Table table{.name = "counts",
                .title = "Lifecycle counts",
                .caption = (subject.empty() ? "" : subject + ". ") +
                           metadataFact(summary, "gpu", "Captured on ", ". ") +
                           metadataFact(summary, "gate", "Gate ", ". ") +
                           metadataFact(summary, "window", "Recorded only in ", ". ") +
                           fmt::format("Totals over {}.", selectionText(stats)),
                .columns = {metric::kCountName, metric::kTotal, metric::kPerRepetition,
                            mt::kEventsPerIteration}};
    for (const Lifecycle what : allValues<Lifecycle>()) {
        const auto total = summary.totals[what];
        table.rows.push_back({{toCell(what), toCell(total), toCell(stats.perRepetition(total)),
                               toCell(stats.perIteration(total))}});
    }
    table.notes.emplace_back(summary.health.healthy()
                                 ? "Health: healthy."
                                 : "Health: UNHEALTHY; the counts may be low.");
    for (const HealthProblem& problem : summary.health.problems) {
        table.notes.push_back(problem.message);
    }
    std::ranges::move(missingExtras(summary.metadata), std::back_inserter(table.notes));
    if (summary.range && stats.unlaunched > 0) {
        table.notes.push_back(fmt::format(
            "Device work that belongs to no range, because the trace lacks its launch: {}.",
            stats.unlaunched));
    }
    return table;
}

Table traceCallsTable(const TraceStats& stats) {
    return tallyTable({"calls",
                       "Host calls",
                       "A call's instrumented time includes waiting for earlier GPU work, so the "
                       "times do not add up.",
                       {mt::kCall}},
                      stats, stats.tallies.calls, stats.coverage.hostCalls);
}

Table traceKernelsTable(const TraceStats& stats) {
    Table table = tallyTable({"kernels",
                              "Kernels",
                              "Times are instrumented. Kernels on different streams may overlap.",
                              {mt::kKernel}},
                             stats, stats.tallies.kernels, stats.coverage.kernels);
    table.columns.insert(table.columns.end(), {mt::kKernelShare, mt::kP50, mt::kP95, mt::kP99,
                                               mt::kDramRate, mt::kSmActive, mt::kClass});
    const double allNs = summedNs(stats.tallies.kernels);
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        const Tally& tally = stats.tallies.kernels[i];
        std::vector<Cell>& cells = table.rows[i].cells;
        cells.push_back(quotientCell(tally.totalNs, allNs, 100));
        if (const auto found = stats.kernels.find(tally.name); found != stats.kernels.end()) {
            const KernelProfile& profile = found->second;
            cells.insert(cells.end(),
                         {microsecondsCell(profile.p50Ns), microsecondsCell(profile.p95Ns),
                          microsecondsCell(profile.p99Ns),
                          quotientCell(profile.traffic.bytes, profile.traffic.ns, 1),
                          quotientCell(profile.traffic.smActiveNs, profile.traffic.ns, 100)});
        }
        cells.resize(table.columns.size());
        cells.back() = toCell(classifyKernel(tally.name));
    }
    return table;
}

Table traceRangesTable(const TraceStats& stats) {
    Table table = tallyTable(
        {"ranges", "Ranges", "Host times are instrumented. Ranges may nest.", {mt::kRange}}, stats,
        stats.tallies.ranges, stats.coverage.ranges);
    table.columns.push_back(mt::kGpuTime);
    const auto& gpuNs = stats.attribution.rangeGpuNs;
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        const auto found = gpuNs.find(stats.tallies.ranges[i].name);
        table.rows[i].cells.push_back(found == gpuNs.end() ? Cell()
                                                           : microsecondsCell(found->second));
    }
    return table;
}

Table traceTransfersTable(const TraceStats& stats) {
    Table table{.name = "transfers",
                .title = "Copies and memsets",
                .caption = "Bytes by direction, with instrumented times on the device.",
                .columns = {mt::kTransfer, mt::kEvents, metric::kPerRepetition,
                            mt::kEventsPerIteration, mt::kBytes, mt::kBytesPerRepetition, mt::kTime,
                            mt::kRate},
                .whenEmpty = stats.coverage.copies ? "None." : kCannotSay};
    for (const Tally& tally : stats.tallies.transfers) {
        table.rows.push_back(
            {{tally.name, tally.count, toCell(stats.perRepetition(tally.count)),
              toCell(stats.perIteration(tally.count)), toCell(tally.bytes),
              toCell(stats.perRepetition(tally.bytes)), microsecondsCell(tally.totalNs),
              tally.timed == tally.count ? quotientCell(tally.bytes, tally.totalNs, 1) : Cell()}});
    }
    return table;
}

Table traceGpuTable(const TraceStats& stats) {
    Table table{.name = "gpu",
                .title = "GPU time",
                .caption = "Times are instrumented. Work that overlaps counts once.",
                .columns = {mt::kGpu, mt::kElapsed, mt::kBusy, mt::kOtherWork, mt::kIdle,
                            mt::kBusyShare, mt::kBusyPerRepetition, mt::kBusyPerIteration,
                            mt::kCompute, mt::kCommunication, mt::kOverlap, mt::kTransfersAlone},
                .whenEmpty = stats.devices ? "No work ran on a GPU." : kCannotSay};
    for (const DeviceTime& time : stats.devices.value_or(std::vector<DeviceTime>())) {
        table.rows.push_back(
            {{deviceCell(time.device), microsecondsCell(stats.elapsedNs),
              microsecondsCell(time.busyNs),
              stats.summary.range ? microsecondsCell(time.otherNs) : Cell(),
              microsecondsCell(time.idleNs), quotientCell(time.busyNs, stats.elapsedNs, 100),
              microsecondsCell(stats.perRepetition(time.busyNs)),
              microsecondsCell(stats.perIteration(time.busyNs)), microsecondsCell(time.computeNs),
              microsecondsCell(time.communicationNs), microsecondsCell(time.overlapNs),
              microsecondsCell(time.transferNs)}});
    }
    return table;
}

Table traceMemoryTable(const TraceStats& stats) {
    Table table{.name = "memory",
                .title = "Device memory",
                .caption = "Only recorded allocations count, and pinned host memory does not.",
                .columns = {mt::kGpu, mt::kBytesAtStart, mt::kPeakBytes, mt::kAllocations,
                            mt::kAllocatedBytes, mt::kNeverFreed, mt::kNeverFreedBytes},
                .whenEmpty = stats.memory ? "Nothing was allocated." : kCannotSay};
    for (std::size_t i = 0; stats.memory && i < stats.memory->size(); ++i) {
        const MemoryCurve& curve = (*stats.memory)[i];
        table.rows.push_back(
            {{deviceCell(curve.device), curve.startBytes, curve.peakBytes, curve.allocations,
              curve.allocatedBytes, toCell(curve.neverFreed.size()), curve.neverFreedBytes}});
    }
    return table;
}

Table traceMemoryCurveTable(const TraceStats& stats) {
    Table table{.name = "memory-curve",
                .title = "Device memory over time",
                .caption = "Each allocation and release, from the selection's start to its end.",
                .columns = {mt::kGpu, mt::kMoment, mt::kBytesInUse, mt::kEventIndex},
                .whenEmpty = stats.memory ? "Nothing was allocated or released." : kCannotSay};
    for (std::size_t i = 0; stats.memory && i < stats.memory->size(); ++i) {
        const MemoryCurve& curve = (*stats.memory)[i];
        for (const MemoryStep& step : curve.steps) {
            table.rows.push_back(
                {{deviceCell(curve.device), step.timeNs, step.bytes, toCell(step.event)}});
        }
    }
    return table;
}

Table traceFindingsTable(const TraceStats& stats) {
    Table table{.name = "findings",
                .title = "Findings",
                .caption = "The largest saving comes first. Times are instrumented.",
                .columns = {mt::kFinding, mt::kFindingMessage, mt::kRemedy, mt::kFindingTime,
                            mt::kFindingEvents, mt::kFindingCode, mt::kSaving, mt::kPlace,
                            mt::kSource},
                .whenEmpty = whyNoFindings(stats)};
    for (std::size_t i = 0; stats.findings && i < stats.findings->size(); ++i) {
        const Finding& finding = (*stats.findings)[i];
        table.rows.push_back(
            {{finding.title, finding.message, finding.remedy, microsecondsCell(finding.timeNs),
              toCell(finding.events.size()), finding.code, microsecondsCell(finding.savingNs),
              textOrMissing(finding.place), textOrMissing(finding.source)}});
    }
    return table;
}

} // namespace solverscope
