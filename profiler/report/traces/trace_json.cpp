#include "profiler/report/traces/trace_json.hpp"

#include "profiler/json/solver_fields.hpp"
#include "profiler/report/render/renderers.hpp"
#include "profiler/report/traces/account_tables.hpp"
#include "profiler/report/traces/attribution_tables.hpp"
#include "profiler/report/traces/rank_tables.hpp"
#include "profiler/report/traces/trace_tables.hpp"

#include <algorithm>

namespace solverscope {
namespace {

/// A finding can have millions of events.
constexpr std::size_t kMostListedEvents = 1000;

/// The rows as objects, or null if the source does not record them.
JsonValue traceRowsJson(const Table& table, bool known) {
    return known ? jsonRows(table) : JsonValue();
}

JsonValue countsOverJson(const LifecycleCounts& counts, std::optional<std::int64_t> parts) {
    JsonValue json;
    for (const Lifecycle what : parts ? allValues<Lifecycle>() : std::vector<Lifecycle>()) {
        json[nameOf(what)] = toJson(counts.average(what, *parts));
    }
    return json;
}

JsonValue findingsJson(const TraceStats& stats) {
    JsonValue json = traceRowsJson(traceFindingsTable(stats), stats.findings.has_value());
    for (std::size_t i = 0; i < json.size(); ++i) {
        const std::vector<EventIndex>& events = (*stats.findings)[i].events;
        json[i]["events"] =
            std::vector(events.data(), events.data() + std::min(events.size(), kMostListedEvents));
    }
    return json;
}

JsonValue timeJson(std::optional<double> ns) {
    return ns ? JsonValue(*ns / 1000) : JsonValue();
}

/// What both documents say of a trace.
JsonValue overviewJson(const TraceStats& stats) {
    const TraceSummary& summary = stats.summary;
    return {{"counts", toJson(summary.totals)},
            {"counts_are", "totals"},
            {"range", toJson(summary.range)},
            {"repetitions", toJson(summary.repetitions)},
            {"per_repetition", countsOverJson(summary.totals, summary.repetitions)},
            {"iterations", toJson(stats.iterations)},
            {"per_iteration", countsOverJson(summary.totals, stats.iterations)},
            {"health", toJson(summary.health)},
            {"metadata", toJson(summary.metadata)},
            {"times_are", "instrumented"},
            {"elapsed_us", timeJson(stats.elapsedNs)},
            {"round_trips", toJson(stats.roundTrips.count)},
            {"handles", toJson(stats.handles.count)},
            {"findings", findingsJson(stats)}};
}

JsonValue diffValuesJson(const DiffValues& values, bool times) {
    JsonValue json = JsonValue::array();
    for (const std::optional<double> value : values) {
        json.push_back(times ? timeJson(value) : toJson(value));
    }
    return json;
}

} // namespace

std::string statsJson(const TraceStats& stats) {
    JsonValue json = overviewJson(stats);
    const Coverage& covers = stats.coverage;
    json["calls"] = traceRowsJson(traceCallsTable(stats), covers.hostCalls);
    json["kernels"] = traceRowsJson(traceKernelsTable(stats), covers.kernels);
    json["transfers"] = traceRowsJson(traceTransfersTable(stats), covers.copies);
    json["ranges"] = traceRowsJson(traceRangesTable(stats), covers.ranges);
    json["gpu"] = traceRowsJson(traceGpuTable(stats), stats.devices.has_value());
    json["memory"] = traceRowsJson(traceMemoryTable(stats), stats.memory.has_value());
    const bool timeline = stats.devices.has_value();
    json["account"] = traceRowsJson(traceAccountTable(stats), timeline);
    json["gaps"] = traceRowsJson(traceGapsTable(stats), timeline);
    json["operators"] = traceRowsJson(traceOperatorsTable(stats), timeline);
    json["classes"] = traceRowsJson(traceKernelClassesTable(stats), covers.kernels);
    json["steps"] = traceRowsJson(traceStepsTable(stats), covers.ranges);
    json["counters"] = traceRowsJson(traceCountersTable(stats), !stats.counters.empty());
    return dumpJson(versioned("solverscope-trace-stats", 1, json), 1) + "\n";
}

std::string ranksJson(const RankComparison& comparison) {
    const auto& straggler = comparison.straggler;
    const JsonValue json{
        {"straggler", toJson(straggler ? comparison.ranks[*straggler].summary.rank : std::nullopt)},
        {"times_are", "instrumented"},
        {"sentences", rankSentences(comparison)},
        {"ranks", jsonRows(ranksTable(comparison))},
        {"collectives", jsonRows(collectivesTable(comparison))}};
    return dumpJson(versioned("solverscope-trace-ranks", 1, json), 1) + "\n";
}

std::string diffJson(const TraceDiff& diff) {
    JsonValue json{{"values_are", diff.perRepetition ? "per_repetition" : "totals"},
                   {"times_are", "instrumented"},
                   {"sentences", diff.sentences()},
                   {"caveats", diff.caveats}};
    for (const DiffExplanation& explanation : diff.explanations) {
        JsonValue causes = JsonValue::array();
        for (const DiffCause& cause : explanation.causes) {
            causes.push_back(
                {{"code", cause.code},
                 {"more_in", cause.moreInSecond ? explanation.second : explanation.first},
                 {"effect_us", timeJson(cause.effectNs)},
                 {"sentence", cause.sentence}});
        }
        json["explanations"].push_back({{"first", explanation.first},
                                        {"second", explanation.second},
                                        {"verdict", explanation.verdict},
                                        {"work_ratio", toJson(explanation.workRatio)},
                                        {"causes", causes}});
    }
    for (const DiffSide& side : diff.sides) {
        json["traces"]
            .emplace_back(JsonValue{{"label", side.label}})
            .update(overviewJson(side.stats));
    }
    for (const DiffFigure& figure : diff.figures) {
        const bool times = figure.unit == DiffUnit::Nanoseconds;
        const char* group = times ? "times_us" : figure.unit == DiffUnit::Size ? "bytes" : "counts";
        json[group][figure.name] = diffValuesJson(figure.values, times);
    }
    JsonValue changes = JsonValue::array();
    for (const DiffEntry& entry : diff.entries) {
        changes.push_back({{"name", entry.name},
                           {"kind", nameOf(entry.kind)},
                           {"change", nameOf(entry.change)},
                           {"counts", diffValuesJson(entry.counts, false)},
                           {"times_us", diffValuesJson(entry.timesNs, true)},
                           {"effect_us", timeJson(entry.effectNs)}});
    }
    json["changes"] = std::move(changes);
    return dumpJson(versioned("solverscope-trace-diff", 1, json), 1) + "\n";
}

} // namespace solverscope
