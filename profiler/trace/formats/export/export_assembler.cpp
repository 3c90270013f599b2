#include "profiler/trace/formats/export/export_assembler.hpp"

#include "profiler/trace/formats/event_words.hpp"
#include "profiler/trace/formats/input/decimal.hpp"
#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/varint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

std::string_view noteText(const ExportNote& note, const char* key) {
    const auto found = note.find(key);
    return found == note.end() ? std::string_view() : found->second;
}

std::optional<std::int64_t> noteNumber(const ExportNote& note, const char* key) {
    return wholeNumber(noteText(note, key));
}

} // namespace

bool ExportAssembler::read(const ExportNote& note) {
    const std::string_view record = noteText(note, "record");
    const std::string name(noteText(note, "name"));
    const std::string_view value = noteText(note, "value");
    const auto count = noteNumber(note, "count");
    if (record == "trace") {
        if (scaledDecimal(value) > kExportVersion) {
            throw DecodeError(fmt::format("export version {} is newer than version {}, the last "
                                          "that this program reads; update SolverScope",
                                          value, kExportVersion));
        }
        m_declaredRows = count;
        // If this name is missing, the events have lost their names too.
        return count && !name.empty();
    }
    if (record == "origin") {
        const auto originNs = scaledDecimal(value.substr(0, value.find(' ')));
        m_originNs = originNs.value_or(0);
        return originNs.has_value();
    }
    if (record == "loss" && count >= 0) {
        return m_storedLosses.emplace(name, DataLoss{*count, std::string(value)}).second;
    }
    if (record == "not_covered") {
        for (const auto& [word, field] : kCoverageNotes) {
            trace.coverage.*field = trace.coverage.*field && name != word;
        }
        return true;
    }
    if (record == "metadata") {
        trace.metadata[name] = value;
        return true;
    }
    const auto number = noteNumber(note, "process");
    if (const auto pid = noteNumber(note, "pid"); record == "process" && number && pid) {
        const auto described = static_cast<std::size_t>(process(*number));
        trace.processes[described] = {*pid, trace.strings.intern(name)};
        return true;
    }
    return (record == "summary" && readSummary(note)) || (record == "track" && readTrack(note)) ||
           (record == "frame" && readFrame(note));
}

bool ExportAssembler::readFrame(const ExportNote& note) {
    const auto number = noteNumber(note, "stack");
    const auto caller = m_stacks.find(noteNumber(note, "caller").value_or(kUnknown));
    if (!number || caller == m_stacks.end()) {
        return false;
    }
    StackFrame frame{.caller = caller->second,
                     .line = static_cast<std::uint32_t>(noteNumber(note, "line").value_or(0)),
                     .own = noteNumber(note, "own") == 1,
                     .offset = hexadecimalValue(noteText(note, "address")).value_or(0)};
    for (const auto& [key, text] : kFrameNotes) {
        frame.*text = trace.attributes.texts.intern(noteText(note, key));
    }
    return m_stacks.emplace(*number, trace.attributes.addFrame(frame)).second;
}

bool ExportAssembler::readAttributes(const AttributeTexts& values, std::string_view stack,
                                     Event& event) {
    const auto known = m_stacks.find(stack.empty() ? 0 : wholeNumber(stack).value_or(kUnknown));
    if (known != m_stacks.end()) {
        event.attributes = trace.attributes.intern(values, known->second);
    }
    return known != m_stacks.end();
}

bool ExportAssembler::addSample(std::string_view key, std::optional<std::int64_t> device,
                                std::optional<std::int64_t> timeNs,
                                std::optional<std::int64_t> value) {
    const auto* counter = std::ranges::find(kCounterKeys, key);
    if (counter == kCounterKeys.end() || !device || !timeNs || !value) {
        return false;
    }
    requireTraceMemory(2 * sizeof m_samples.front());
    m_samples.emplace_back(*device, Counter(counter - kCounterKeys.begin()), *timeNs, *value);
    return true;
}

bool ExportAssembler::readSummary(const ExportNote& note) {
    const auto kind = kindOfCategory(noteText(note, "kind"));
    EventSummary summary{kind.value_or(EventKind{}), trace.strings.intern(noteText(note, "name"))};
    for (const auto& [key, field] : kSummaryNotes) {
        summary.*field = std::max(noteNumber(note, key).value_or(kUnknown), kUnknown);
    }
    if (!kind || summary.count < 0 || summary.count >= kTimeLimitNs - m_summarised) {
        return false;
    }
    m_summarised += summary.count;
    trace.summaries.push_back(summary);
    return true;
}

bool ExportAssembler::readTrack(const ExportNote& note) {
    const auto number = noteNumber(note, "track");
    const auto owner = noteNumber(note, "process");
    const auto stream = noteNumber(note, "stream");
    const auto id = stream ? stream : noteNumber(note, "thread");
    if (!number || !owner || !id) {
        return false;
    }
    const TrackId described = track(*number);
    m_undescribed.erase(described);
    trace.tracks[static_cast<std::size_t>(described)] = {
        process(*owner), stream ? TrackKind::Stream : TrackKind::Thread,
        noteNumber(note, "device").value_or(kUnknown), *id,
        trace.strings.intern(noteText(note, "name"))};
    return true;
}

TrackId ExportAssembler::track(std::int64_t number) {
    const auto [entry, fresh] = m_tracks.try_emplace(number);
    if (fresh) {
        entry->second = trace.addTrack({.id = number});
        m_undescribed.insert(entry->second);
    }
    return entry->second;
}

ProcessId ExportAssembler::process(std::int64_t number) {
    const auto [entry, fresh] = m_processes.try_emplace(number);
    if (fresh) {
        entry->second = trace.addProcess(0, {});
    }
    return entry->second;
}

void ExportAssembler::restoreOrigin() {
    EventColumns& events = trace.events;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const std::int64_t startNs = events.startsNs[i] + m_originNs;
        if (events.timed(i) && startNs > -kTimeLimitNs && startNs < kTimeLimitNs) {
            events.startsNs[i] = startNs;
        } else {
            events.durationsNs[i] = kUnknown;
        }
    }
}

Trace ExportAssembler::finish() {
    if (!m_undescribed.empty()) {
        process(0);
        trace.addLoss(loss::kBrokenEvents, std::ssize(m_undescribed), "a track is not described");
    }
    std::ranges::sort(m_samples);
    for (const auto& [device, counter, timeNs, value] : m_samples) {
        if (!trace.addSample(device, counter, timeNs + m_originNs, value)) {
            trace.addLoss(loss::kBrokenEvents, 1, "a counter's sample");
        }
    }
    const auto found = static_cast<std::int64_t>(exportedRows(trace));
    if (trace.losses.empty() && m_declaredRows.value_or(found + 1) > found) {
        trace.addLoss(loss::kCutShort, 1,
                      m_declaredRows
                          ? fmt::format("it holds {} of its {} rows", found, *m_declaredRows)
                          : "the row that describes the trace is missing");
    }
    for (const auto& [counter, lost] : m_storedLosses) {
        trace.addLoss(counter, lost.count, lost.detail);
    }
    restoreOrigin();
    return std::move(trace);
}

} // namespace solverscope
