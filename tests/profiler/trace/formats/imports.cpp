#include "tests/profiler/trace/formats/imports.hpp"

#include "profiler/trace/calls/counts.hpp"
#include "solverscope/error.hpp"
#include "tests/support/files.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <utility>

namespace solverscope::test {
namespace {

std::string contentLine(std::string text, std::initializer_list<std::int64_t> numbers) {
    for (const std::int64_t number : numbers) {
        text.append(" ").append(std::to_string(number));
    }
    return text;
}

template <class... Values>
std::string contentOf(std::string text, Values... values) {
    return contentLine(std::move(text), {static_cast<std::int64_t>(values)...});
}

std::string attributesContent(const AttributeTable& table, AttributesId id) {
    std::string text;
    for (const StringId value : table[id].values) {
        text.append("|").append(table.texts[value]);
    }
    for (StackId stack = table[id].stack; stack != StackId{}; stack = table[stack].caller) {
        const StackFrame& frame = table[stack];
        for (const StringId part : {frame.function, frame.file, frame.module, frame.buildId}) {
            text.append("|").append(table.texts[part]);
        }
        text = contentOf(text, frame.line, frame.own, frame.offset);
    }
    return text;
}

} // namespace

Trace openBytes(std::string_view bytes) {
    return openTrace(TempDir().write("input", bytes));
}

std::string refusalOfFile(const std::filesystem::path& file) {
    try {
        openTrace(file);
    } catch (const Error& error) {
        return error.what();
    }
    return "opened";
}

std::string refusalOfBytes(std::string_view bytes) {
    return refusalOfFile(TempDir().write("input", bytes));
}

std::string gzipped(std::string_view bytes) {
    const TempDir folder;
    gzFile file = gzopen((folder / "packed").c_str(), "wb");
    gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
    gzclose(file);
    return readText(folder / "packed");
}

std::string replacedAll(const std::string& text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    if (at == std::string::npos) {
        throw std::logic_error("nothing to replace");
    }
    std::string result;
    std::size_t done = 0;
    for (; at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    return result.append(text, done);
}

NamedCounts importedCounts(const Trace& trace) {
    return nonZero(countLifecycle(trace));
}

std::vector<std::string> contentLines(const Trace& trace) {
    const Coverage& has = trace.coverage;
    std::vector<std::string> lines{contentOf("coverage", has.hostCalls, has.kernels, has.copies,
                                             has.memsets, has.allocations, has.ranges)};
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        const Event e = trace.events[i];
        lines.push_back(contentOf("event " + trace.eventName(i), e.kind, e.track, e.startNs,
                                  e.durationNs, e.correlation, e.graph, e.bytes, e.address,
                                  e.direction, e.source, e.destination, e.failed) +
                        attributesContent(trace.attributes, e.attributes));
    }
    for (const CounterSeries& series : trace.counters) {
        for (std::size_t i = 0; i < series.values.size(); ++i) {
            lines.push_back(contentOf("sample", series.device, series.counter, series.timesNs[i],
                                      series.values[i]));
        }
    }
    for (const TracedProcess& process : trace.processes) {
        lines.push_back(
            contentOf("process " + trace.strings[process.name], lines.size(), process.pid));
    }
    for (const Track& track : trace.tracks) {
        lines.push_back(contentOf("track " + trace.strings[track.name], lines.size(), track.process,
                                  track.kind, track.device, track.id));
    }
    for (const EventSummary& s : trace.summaries) {
        lines.push_back(contentOf("summary " + trace.strings[s.name], s.kind, s.count, s.totalNs,
                                  s.minNs, s.maxNs, s.totalBytes));
    }
    for (const auto& [counter, lost] : trace.losses) {
        lines.push_back(contentOf("loss " + counter + lost.detail, lost.count));
    }
    for (const auto& [key, value] : trace.metadata) {
        lines.push_back(std::string("metadata ").append(key).append("=").append(value));
    }
    std::sort(lines.begin(), lines.end());
    return lines;
}

} // namespace solverscope::test
