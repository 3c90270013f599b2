// Walks a Chrome trace of any size. Events go to simdjson in batches. Only a batch that fails is
// gone through event by event, to find the broken one and what follows it.

#include "profiler/trace/formats/chrome/chrome_events.hpp"
#include "profiler/trace/formats/chrome/chrome_flows.hpp"
#include "profiler/trace/formats/chrome/json_scanner.hpp"
#include "profiler/trace/formats/importers.hpp"
#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

namespace solverscope {
namespace {

constexpr std::string_view kJsonSeparators = ", \t\r\n";
constexpr std::string_view kEventsKey = "\"traceEvents\"";

/// The top-level members that are kept. Paths, user names and host names are dropped.
struct KeptMember {
    std::string_view key;
    std::string_view pointer;
    const char* metadata;
};

constexpr auto kKeptMembers = std::to_array<KeptMember>({
    {"\"distributedInfo\"", "/0/rank", kRankKey},
    {"\"distributedInfo\"", "/0/world_size", kRankCountKey},
    {"\"cuda_runtime_version\"", "/0", "cuda_runtime_version"},
    {"\"cuda_driver_version\"", "/0", "cuda_driver_version"},
});

class ChromeReader {
public:
    explicit ChromeReader(ImportSource& source)
        : m_source(source), m_parser(ChromeParser::Keep::SpansAndMetadata) {}

    Trace read() {
        const std::uint64_t start = m_source.offset();
        const bool closed = readDocument();
        if (!m_sawArray && !closed) {
            m_source.fail("the JSON ends before any \"traceEvents\"; copy or record it again");
        }
        if (!m_sawArray || (!m_sawEvent && !m_events.trace().losses.empty())) {
            m_source.fail("the JSON holds no trace events; give a file written by PyTorch's "
                          "export_chrome_trace");
        }
        if (closed && m_source.skip(kJsonBlanks)) {
            reportBroken("text after the end of the trace");
        } else if (!closed || !m_source.damage().empty()) {
            const std::string cause = m_source.damage().empty() ? "it ends" : m_source.damage();
            m_events.trace().addLoss(
                loss::kCutShort, 1,
                fmt::format("{} at byte {}", cause, m_source.offset() + m_source.window().size()));
        }
        return m_events.finish(m_gpus, [&] { return readFlows(start); });
    }

private:
    using FlowVisitor = std::function<void(const ChromeEvent&)>;

    ChromeReader(ImportSource& source, FlowVisitor visit)
        : m_source(source), m_parser(ChromeParser::Keep::Flows), m_visitFlow(std::move(visit)) {}

    /// Few files need their flows, so flows are read in a second pass.
    std::vector<LaunchFlow> readFlows(std::uint64_t start) {
        ChromeFlows flows;
        m_source.returnTo(start);
        ChromeReader(m_source, [&](const ChromeEvent& record) {
            flows.add(record, m_events.trackOfFlow(record));
        }).readDocument();
        return std::move(flows).joined();
    }

    bool readDocument() {
        const bool bareArray = m_source.window().starts_with('[');
        m_source.consume(1);
        return (bareArray ? readEvents() : readMembers()) || m_closedAfterDamage;
    }

    /// Returns whether the object is closed before the file ends. So does readEvents().
    bool readMembers() {
        while (m_source.skip(kJsonSeparators)) {
            if (m_source.window().starts_with('}')) {
                m_source.consume(1);
                return true;
            }
            const JsonExtent::State state = readMember();
            if (state == JsonExtent::Unfinished) {
                return false;
            }
            if (state == JsonExtent::Malformed && !skipToEventsKey()) {
                return true;
            }
        }
        return false;
    }

    JsonExtent::State readMember() {
        JsonExtent extent = scanValue();
        if (extent.state != JsonExtent::Complete) {
            return extent.state;
        }
        const std::string key(m_source.window().substr(0, extent.size));
        m_source.consume(extent.size);
        if (!m_source.skip(kJsonBlanks)) {
            return JsonExtent::Unfinished;
        }
        if (!m_source.window().starts_with(':')) {
            return JsonExtent::Malformed;
        }
        m_source.consume(1);
        if (m_source.skip(kJsonBlanks) && key == kEventsKey && m_source.window().starts_with('[')) {
            m_source.consume(1);
            return readEvents() ? JsonExtent::Complete : JsonExtent::Unfinished;
        }
        extent = scanValue();
        if (extent.state == JsonExtent::Complete) {
            keepMember(key, m_source.window().substr(0, extent.size));
            m_source.consume(extent.size);
        }
        return extent.state;
    }

    void keepMember(std::string_view key, std::string_view value) {
        for (const KeptMember& kept : kKeptMembers) {
            std::string text =
                kept.key == key ? m_parser.textAt(fmt::format("[{}]", value), kept.pointer) : "";
            if (!text.empty()) {
                m_events.trace().metadata[kept.metadata] = std::move(text);
            }
        }
        if (key == "\"deviceProperties\"" || key == "\"computeProperties\"") {
            m_parser.readGpuModels(value, m_gpus);
        } else if (key == "\"schemaVersion\"") {
            m_events.noteWrittenByPytorch();
        } else if (value.find("Exceeded max GPU buffer count") != std::string_view::npos) {
            m_events.trace().addLoss(loss::kToolWarning, 1, "PyTorch's GPU buffers were full");
        } else if (value.find("CUPTI_ERROR") != std::string_view::npos) {
            m_events.trace().addLoss(loss::kToolWarning, 1, "PyTorch met a CUPTI error");
        }
    }

    /// Skips damage before the events. Damage after them may be a false end of the list.
    bool skipToEventsKey() {
        if (m_sawArray) {
            reportBroken("text after the list of events");
        }
        do {
            const std::string_view text = m_source.window();
            if (const std::size_t at = text.find(kEventsKey, 1); at != std::string_view::npos) {
                m_source.consume(at);
                return true;
            }
            m_source.consume(text.size() - std::min(text.size(), kEventsKey.size()));
        } while (m_source.extend());
        m_source.consume(m_source.window().size());
        return false;
    }

    bool readEvents() {
        m_sawArray = true;
        while (m_source.skip(kJsonSeparators)) {
            if (m_source.window().starts_with(']')) {
                m_source.consume(1);
                return true;
            }
            if (m_source.offset() >= m_carefulUntil && readBatch()) {
                continue;
            }
            const JsonExtent extent = scanValue();
            if (extent.state == JsonExtent::Unfinished) {
                return false;
            }
            if (extent.state == JsonExtent::Complete && take(extent.size)) {
                continue;
            }
            reportBroken("the first");
            if (extent.state == JsonExtent::Complete && m_source.window().starts_with('{')) {
                m_source.consume(extent.size);
            } else if (!skipToNextEvent()) {
                return false;
            }
        }
        return false;
    }

    bool readBatch() {
        if (m_source.window().size() < ImportSource::kStepBytes / 2) {
            m_source.extend();
        }
        const std::string_view text = m_source.window().substr(0, 2 * ImportSource::kStepBytes);
        const std::size_t size = guessLastObjectEnd(text);
        if (size > 0 && take(size)) {
            return true;
        }
        m_carefulUntil = m_source.offset() + text.size();
        return false;
    }

    bool take(std::size_t size) {
        if (!m_parser.parse(m_source.windowData(), size)) {
            return false;
        }
        for (const ChromeEvent& event : m_parser.events()) {
            if (m_visitFlow) {
                m_visitFlow(event);
            } else {
                m_events.add(event);
            }
            m_sawEvent = true;
        }
        m_source.checkEventCount(m_events.trace().events.size());
        m_source.consume(size);
        return true;
    }

    /// Quotes and brackets cannot be trusted here, so every `{` is tried.
    bool skipToNextEvent() {
        char lastCharacter = '\0';
        m_source.consume(1);
        do {
            const std::string_view text = m_source.window();
            const std::size_t last = text.find_last_not_of(kJsonBlanks);
            lastCharacter = last == std::string_view::npos ? lastCharacter : text[last];
            m_source.consume(std::min(text.find('{'), text.size()));
            if (!m_source.window().empty()) {
                const JsonExtent extent = scanValue();
                if (extent.state == JsonExtent::Complete &&
                    m_source.window().substr(0, extent.size).find("\"ph\"") < extent.size &&
                    m_parser.parse(m_source.windowData(), extent.size)) {
                    return true;
                }
                m_source.consume(extent.state == JsonExtent::Unfinished ? m_source.window().size()
                                                                        : 1);
            }
        } while (!m_source.window().empty() || m_source.extend());
        m_closedAfterDamage = lastCharacter == ']' || lastCharacter == '}';
        return false;
    }

    /// The value at the start of the window, which grows to hold it.
    JsonExtent scanValue() {
        JsonExtent extent = scanJsonValue(m_source.window());
        while (extent.state == JsonExtent::Unfinished && m_source.extend()) {
            extent = scanJsonValue(m_source.window());
        }
        if (extent.state == JsonExtent::TooDeep) {
            m_source.fail(fmt::format("the value at byte {} nests deeper than the limit of {} "
                                      "levels; remove it, or give another file",
                                      m_source.offset(), kMaxJsonDepth));
        }
        return extent;
    }

    void reportBroken(std::string_view what) {
        m_events.trace().addLoss(loss::kBrokenEvents, 1,
                                 fmt::format("{} at byte {}", what, m_source.offset()));
    }

    ImportSource& m_source;
    ChromeParser m_parser;
    FlowVisitor m_visitFlow; ///< Only in the second pass.
    ChromeEvents m_events;
    GpuModels m_gpus;
    std::uint64_t m_carefulUntil = 0;
    bool m_sawArray = false;
    bool m_sawEvent = false;
    bool m_closedAfterDamage = false; ///< The last event was broken, but the file looks whole.
};

} // namespace

Trace readChromeJson(ImportSource& source) {
    return ChromeReader(source).read();
}

} // namespace solverscope
