#include "profiler/trace/formats/export/export_notes.hpp"

#include "profiler/trace/formats/event_words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {

std::int64_t exportOriginNs(const Trace& trace) {
    std::int64_t originNs = kTimeLimitNs;
    std::int64_t lastNs = -kTimeLimitNs;
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (trace.events.timed(i)) {
            originNs = std::min(originNs, trace.events.startsNs[i]);
            lastNs = std::max(lastNs, trace.events.startsNs[i]);
        }
    }
    for (const CounterSeries& series : trace.counters) {
        originNs = std::min(originNs, series.timesNs.front());
        lastNs = std::max(lastNs, series.timesNs.back());
    }
    // Times that lie too far apart would leave the valid range if they were shifted.
    return lastNs < originNs || lastNs - originNs >= kTimeLimitNs ? 0 : originNs;
}

std::size_t exportedRows(const Trace& trace) {
    std::size_t rows = trace.events.size() + trace.summaries.size();
    for (const CounterSeries& series : trace.counters) {
        rows += series.values.size();
    }
    return rows;
}

std::vector<ExportNote> traceNotes(const Trace& trace) {
    std::vector<ExportNote> notes;
    const auto add = [&](const char* record, const std::string& name, ExportNote more) {
        more.insert({{"record", record}, {"name", name}});
        notes.push_back(std::move(more));
    };
    add("trace", "SolverScope export",
        {{"value", std::to_string(kExportVersion)},
         {"count", std::to_string(exportedRows(trace))}});
    // With its unit the number is text, which a spreadsheet does not round.
    add("origin", "time zero", {{"value", fmt::format("{} ns", exportOriginNs(trace))}});
    for (const auto& [counter, lost] : trace.losses) {
        add("loss", counter, {{"count", std::to_string(lost.count)}, {"value", lost.detail}});
    }
    for (const auto& [name, field] : kCoverageNotes) {
        if (!(trace.coverage.*field)) {
            add("not_covered", name, {});
        }
    }
    for (const auto& [key, value] : trace.metadata) {
        add("metadata", key, {{"value", value}});
    }
    for (std::size_t i = 0; i < trace.processes.size(); ++i) {
        add("process", trace.strings[trace.processes[i].name],
            {{"process", std::to_string(i)}, {"pid", std::to_string(trace.processes[i].pid)}});
    }
    for (const EventSummary& summary : trace.summaries) {
        ExportNote amounts{{"kind", std::string(categoryOf(summary.kind))}};
        for (const auto& [key, field] : kSummaryNotes) {
            amounts[key] = summary.*field == kUnknown ? "" : std::to_string(summary.*field);
        }
        add("summary", trace.strings[summary.name], std::move(amounts));
    }
    const std::vector<StackFrame>& frames = trace.attributes.frames();
    for (std::size_t i = 1; i < frames.size(); ++i) {
        ExportNote frame{{"record", "frame"},
                         {"stack", std::to_string(i)},
                         {"caller", std::to_string(static_cast<std::uint32_t>(frames[i].caller))},
                         {"line", std::to_string(frames[i].line)},
                         {"own", frames[i].own ? "1" : "0"},
                         {"address", fmt::format("{:#x}", frames[i].offset)}};
        for (const auto& [key, text] : kFrameNotes) {
            frame[key] = trace.attributes.texts[frames[i].*text];
        }
        notes.push_back(std::move(frame));
    }
    return notes;
}

ExportNote trackNote(const Trace& trace, std::size_t track) {
    const Track& described = trace.tracks[track];
    const auto process = static_cast<std::size_t>(described.process);
    return {
        {"record", "track"},
        {"name", trace.strings[described.name]},
        {"track", std::to_string(track)},
        {"process", std::to_string(process)},
        {"pid", std::to_string(trace.processes[process].pid)},
        {"device", described.device == kUnknown ? "" : std::to_string(described.device)},
        {described.kind == TrackKind::Stream ? "stream" : "thread", std::to_string(described.id)}};
}

} // namespace solverscope
