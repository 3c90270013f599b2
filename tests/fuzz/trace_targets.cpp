#include "tests/fuzz/targets.hpp"

#include "profiler/report/traces/trace_reports.hpp"
#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/file/file_sections.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "profiler/trace/formats/export/export_trace.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "profiler/trace/index/event_subset.hpp"
#include "profiler/trace/record/cubin.hpp"
#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/spool.hpp"
#include "profiler/trace/recording/spool_reader.hpp"
#include "solverscope/error.hpp"

#include <algorithm>

namespace solverscope::fuzz {
namespace {

void exerciseReports(const Trace& trace) {
    const LinkedTrace linked(trace);
    const std::vector<std::string> ranges = rangeNames(trace);
    TraceSelection part = defaultSelection(trace);
    if (!ranges.empty() && !std::holds_alternative<NamedRange>(part)) {
        part = NamedRange{ranges.front()};
    }
    std::vector<DiffSide> sides{{"whole", traceStats(linked, WholeTrace{})},
                                {"part", traceStats(linked, part)}};
    requireHarmlessText(renderStats(sides[0].stats, {}));
    requireJson(renderStats(sides[1].stats, {OutputFormat::Json}));
    for (const std::string& table : statsTableNames()) {
        statsTable(sides[0].stats, table);
    }
    requireJson(renderRanks(
        compareRanks(summariseRanks(linked, selectEvents(linked, WholeTrace{}), "file")),
        {OutputFormat::Json}));
    const TraceDiff diff = diffTraces(std::move(sides));
    requireHarmlessText(renderDiff(diff, {}));
    requireJson(renderDiff(diff, {OutputFormat::Json}));
}

void exerciseExport(const Trace& trace, ExportFormat format) {
    exportTrace(trace, format, scratch() / "export");
    try {
        const Trace again = openTrace(scratch() / "export");
        require(again.events.size() == trace.events.size(), "an export has every event");
        require(again.counters.size() == trace.counters.size(), "an export has every counter");
        require(countLifecycle(again) == countLifecycle(trace), "an export has the same counts");
    } catch (const Error& refusal) {
        require(false, std::string("an export opens again: ") + refusal.what());
    }
}

/// What the timeline asks.
void exerciseIndex(const Trace& trace) {
    const TraceIndex index(trace);
    if (!index.extent()) {
        return;
    }
    const auto [firstNs, lastNs] = *index.extent();
    const std::array edgesNs{firstNs, firstNs + (lastNs - firstNs) / 2, lastNs + 1};
    for (const LaneIndex& lane : index.lanes()) {
        for (const IntervalIndex& part : lane.parts) {
            const std::vector<ColumnLoad> loads = part.columns(edgesNs);
            require(loads[0].started + loads[1].started == part.events().size(),
                    "the columns hold every event");
        }
        if (const auto event = lane.eventNear(edgesNs[1], lastNs - firstNs)) {
            require(index.laneOf(*event).has_value(), "an event in a lane knows its lane");
            subsetOf(index, index.linkedTo(*event));
        }
    }
    const auto [fromNs, toNs] = index.withLaunchedWork({edgesNs[0], edgesNs[1]});
    traceStats(LinkedTrace(trace), TimeWindow{fromNs, toNs});
}

void exercise(const Trace& trace) {
    exerciseReports(trace);
    for (const ExportFormat format : allValues<ExportFormat>()) {
        exerciseExport(trace, format);
    }
    exerciseIndex(trace);
}

} // namespace

void fuzzTraceFile(std::string_view bytes) {
    exercise(openTrace(scratch().write("trace", bytes)));
}

void fuzzTraceSections(std::string_view parts) {
    std::string file(kTraceMagic);
    appendUint32(file, kTraceFileVersion);
    for (const std::string& section : splitParts(parts)) {
        appendSection(file, section);
    }
    fuzzTraceFile(file);
}

void fuzzSpool(std::string_view parts) {
    std::string file(kSpoolMagic);
    for (const std::string& chunk : splitParts(parts)) {
        appendUint32(file, static_cast<std::uint32_t>(chunk.size()));
        file += chunk;
    }
    Trace trace;
    Symbols symbols;
    numberGpus(trace, appendSpool(trace, scratch().write("spool", file), symbols));
    trace.events.sortByStart();
    exercise(trace);
    if (trace.losses.contains(loss::kNoEndMarker)) {
        throw Error("the spool was not read to its end");
    }
}

void fuzzCubin(std::string_view bytes) {
    for (const std::string& name : functionsThatLaunch(bytes)) {
        require(bytes.find(name) != std::string_view::npos, "a function's name is in its module");
    }
}

void fuzzNsysTables(std::string_view sql) {
    fuzzTraceFile(databaseOf(sql));
}

} // namespace solverscope::fuzz
