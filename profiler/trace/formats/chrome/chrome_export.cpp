#include "profiler/trace/formats/chrome/chrome_export.hpp"

#include "profiler/json/codec.hpp"
#include "profiler/trace/calls/calls.hpp"
#include "profiler/trace/formats/chrome/chrome_events.hpp"
#include "profiler/trace/formats/chrome/chrome_layout.hpp"
#include "profiler/trace/formats/event_words.hpp"
#include "profiler/trace/formats/export/export_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

/// The stream of an allocation that is not stream-ordered.
constexpr std::int64_t kCuptiNoStream = 0xFFFF'FFFF;

std::string microsecondsText(std::int64_t ns) {
    return fmt::format("{}{}.{:03}", ns < 0 ? "-" : "", std::abs(ns / 1000), std::abs(ns % 1000));
}

class ChromeWriter {
public:
    ChromeWriter(const Trace& trace, const ByteSink& sink)
        : m_trace(trace), m_sink(sink), m_layout(layOutForChrome(trace)),
          m_originNs(exportOriginNs(trace)), m_names(trace.strings.size()) {
        std::ranges::transform(trace.strings.texts(), m_names.begin(),
                               [](std::string_view name) { return dumpJson(name); });
        for (const ChromeLayout::Thread& thread : m_layout.threads) {
            const auto process = static_cast<std::size_t>(trace.tracks[thread.track].process);
            m_places.push_back(
                fmt::format(R"("pid":{},"tid":{})", m_layout.pids[process], thread.tid));
        }
        for (EventIndex i = 0; i < trace.events.size(); ++i) {
            if (isHostCall(trace.events.kinds[i]) && trace.events.timed(i) &&
                trace.events.correlations[i] != 0) {
                m_calls.emplace_back(correlationKey(trace, i), i);
            }
        }
        std::sort(m_calls.begin(), m_calls.end());
    }

    void write() {
        m_sink(R"({"displayTimeUnit":"ns","traceEvents":[)");
        for (const ExportNote& note : traceNotes(m_trace)) {
            writeNote(note, fmt::format(R"("pid":{0},"tid":{0})", firstPid()));
        }
        for (std::size_t i = 0; i < m_trace.processes.size(); ++i) {
            const std::string& name = m_trace.strings[m_trace.processes[i].name];
            writeName("process_name", fmt::format(R"("pid":{})", m_layout.pids[i]),
                      name.empty() ? "process" : name);
        }
        for (std::size_t i = 0; i < m_layout.threads.size(); ++i) {
            writeNote(trackNote(m_trace, m_layout.threads[i].track), m_places[i]);
            writeName("thread_name", m_places[i], threadName(m_layout.threads[i]));
        }
        for (const EventIndex i : m_layout.order) {
            writeEvent(i);
            if (isDeviceWork(m_trace.events.kinds[i]) && m_trace.events.timed(i)) {
                writeFlowTo(i);
            }
        }
        for (const CounterSeries& series : m_trace.counters) {
            writeCounter(series);
        }
        m_sink("\n]}\n");
    }

private:
    [[nodiscard]] std::int64_t firstPid() const {
        return m_layout.pids.empty() ? 1 : m_layout.pids.front();
    }

    [[nodiscard]] std::string threadName(const ChromeLayout::Thread& thread) const {
        const Track& track = m_trace.tracks[thread.track];
        std::string name = m_trace.strings[track.name];
        if (name.empty() && track.kind == TrackKind::Thread) {
            name = fmt::format("Thread {}", track.id);
        } else if (name.empty()) {
            const std::string device = track.device < 0 ? "" : fmt::format(" {}", track.device);
            name = track.id == kCuptiNoStream ? fmt::format("GPU{} without a stream", device)
                                              : fmt::format("GPU{} stream {}", device, track.id);
        }
        return thread.lane == 0 ? name : fmt::format("{}, lane {}", name, thread.lane + 1);
    }

    void writeObject(std::string_view members) {
        m_sink(std::exchange(m_first, false) ? "\n{" : ",\n{");
        m_sink(members);
        m_sink("}");
    }

    void writeNote(const ExportNote& note, std::string_view place) {
        std::string arguments;
        for (const auto& [key, text] : note) {
            arguments += fmt::format(R"(,"{}":{})", key, dumpJson(text));
        }
        writeObject(fmt::format(R"("ph":"M","cat":"{}","name":"note",{},"args":{{{}}})",
                                kNoteCategory, place, arguments.substr(1)));
    }

    void writeName(std::string_view what, std::string_view place, std::string_view name) {
        writeObject(fmt::format(R"("ph":"M","name":"{}",{},"args":{{"name":{}}})", what, place,
                                dumpJson(name)));
    }

    [[nodiscard]] std::string placeAndTime(EventIndex i) const {
        return fmt::format(R"({},"ts":{})", m_places[m_layout.threadOf[i]],
                           microsecondsText(m_trace.events.startsNs[i] - m_originNs));
    }

    // An event without a time goes as metadata, which viewers leave off the timeline.
    void writeEvent(EventIndex i) {
        const Event event = m_trace.events[i];
        const bool timed = m_trace.events.timed(i);
        const bool instant = event.durationNs == 0 && !isHostCall(event.kind) &&
                             !isDeviceWork(event.kind) && event.kind != EventKind::Range;
        std::string text =
            fmt::format(R"("ph":"{}","cat":"{}","name":{},{})",
                        !timed    ? 'M'
                        : instant ? 'i'
                                  : 'X',
                        categoryOf(event.kind), m_names[static_cast<std::size_t>(event.name)],
                        timed ? placeAndTime(i) : m_places[m_layout.threadOf[i]]);
        if (timed) {
            text += instant ? R"(,"s":"t")" : R"(,"dur":)" + microsecondsText(event.durationNs);
        }
        bool any = false;
        const auto addArgument = [&](std::string_view key, const std::string& json) {
            text += fmt::format(R"({}"{}":{})", std::exchange(any, true) ? "," : R"(,"args":{)",
                                key, json);
        };
        const auto details = detailTexts(event);
        for (std::size_t d = 0; d < Detail::Count; ++d) {
            if (!details[d].empty()) {
                const bool word = d >= Detail::Address && d <= Detail::To;
                addArgument(kDetailKeys[d], word ? '"' + details[d] + '"' : details[d]);
            }
        }
        for (std::size_t a = 0; a < Attribute::Count; ++a) {
            if (const std::string& value = m_trace.attributes.value(event.attributes, a);
                !value.empty()) {
                addArgument(kChromeAttributeKeys[a], dumpJson(value));
            }
        }
        if (const StackId stack = m_trace.attributes[event.attributes].stack; stack != StackId{}) {
            addArgument("stack", std::to_string(static_cast<std::uint32_t>(stack)));
        }
        writeObject(any ? text + '}' : text);
    }

    void writeCounter(const CounterSeries& series) {
        for (std::size_t i = 0; i < series.values.size(); ++i) {
            writeObject(fmt::format(
                R"("ph":"C","name":"GPU","id":"{}","pid":{},"ts":{},"args":{{"{}":{}}})",
                series.device, firstPid(), microsecondsText(series.timesNs[i] - m_originNs),
                kCounterKeys[static_cast<std::size_t>(series.counter)], series.values[i]));
        }
    }

    // Each flow has an id of its own, because one graph launch starts many.
    void writeFlowTo(EventIndex work) {
        const CorrelationKey key = correlationKey(m_trace, work);
        const auto call = std::ranges::lower_bound(m_calls, std::pair(key, EventIndex{0}));
        if (call == m_calls.end() || call->first != key ||
            m_trace.events.startsNs[call->second] > m_trace.events.startsNs[work]) {
            return;
        }
        ++m_flows;
        writeObject(fmt::format(R"("ph":"s","cat":"launch","name":"launch","id":{},{})", m_flows,
                                placeAndTime(call->second)));
        writeObject(fmt::format(R"("ph":"f","bp":"e","cat":"launch","name":"launch","id":{},{})",
                                m_flows, placeAndTime(work)));
    }

    const Trace& m_trace;
    const ByteSink& m_sink;
    ChromeLayout m_layout;
    std::int64_t m_originNs;
    std::vector<std::string> m_names;  ///< By StringId.
    std::vector<std::string> m_places; ///< By thread of the layout.
    std::vector<std::pair<CorrelationKey, EventIndex>> m_calls;
    std::int64_t m_flows = 0;
    bool m_first = true;
};

} // namespace

void writeChromeExport(const Trace& trace, const ByteSink& sink) {
    ChromeWriter(trace, sink).write();
}

} // namespace solverscope
