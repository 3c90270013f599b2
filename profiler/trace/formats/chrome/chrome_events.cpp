#include "profiler/trace/formats/chrome/chrome_events.hpp"

#include "profiler/trace/formats/input/decimal.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace solverscope {
namespace {

struct PytorchCategory {
    std::string_view word;
    std::optional<EventKind> kind; ///< Empty for what is left out.
};

/// PyTorch's categories that kindOfCategory() does not cover.
constexpr auto kPytorchCategories = std::to_array<PytorchCategory>({
    {"cpu_op", EventKind::HostOperation},
    {"python_function", EventKind::PythonFunction},
    {"cpu_instant_event", EventKind::Mark},
    // The device-side twins of host events, and the profiler's records of itself.
    {"cuda_sync"},
    {"gpu_user_annotation"},
    {"Trace"},
    {"overhead"},
    // PyTorch used these names until 2022.
    {"Kernel", EventKind::Kernel},
    {"Memcpy", EventKind::Copy},
    {"Memset", EventKind::Memset},
    {"Runtime", EventKind::RuntimeCall},
    {"Operator", EventKind::HostOperation},
});

/// Times are microseconds, whatever displayTimeUnit says.
std::optional<std::int64_t> chromeTimeNs(std::string_view text) {
    return scaledDecimal(text, 3);
}

bool isInstant(const ChromeEvent& record) {
    return record.phase == 'i' || record.phase == 'I';
}

Event timedEvent(EventKind kind, const ChromeEvent& record) {
    Event event{kind};
    if (record.phase != 'M') {
        setEventTime(event, chromeTimeNs(record.start),
                     isInstant(record) ? 0 : chromeTimeNs(record.duration));
    }
    return event;
}

/// `["long int", "float"]` becomes `[long int,float]`, whichever way the file is indented.
std::string compactList(std::string_view json) {
    std::string list;
    bool quoted = false;
    for (const char c : json) {
        quoted = quoted != (c == '"');
        if (c != '"' && (quoted || c > ' ')) {
            list += c;
        }
    }
    return list;
}

} // namespace

void ChromeEvents::add(const ChromeEvent& record) {
    if (record.phase == 'M' && record.category == kNoteCategory &&
        (m_export || m_import.trace.events.empty())) {
        addNote(record);
    } else if (m_export) {
        addExported(record);
    } else if (record.phase == 'M') {
        addName(record);
    } else if (record.phase == 'E') {
        endSpan(record);
    } else if (record.phase != 'C') {
        addImported(record);
    }
}

std::optional<TrackId> ChromeEvents::trackOfFlow(const ChromeEvent& record) {
    return record.phase == 's' ? m_import.findThread(numberOf(record.pid), numberOf(record.tid))
                               : m_import.findStream(numberOf(record.pid), streamNumberOf(record));
}

Trace ChromeEvents::finish(const GpuModels& gpus,
                           const std::function<std::vector<LaunchFlow>()>& flows) {
    if (m_export) {
        return m_export->finish();
    }
    if (!m_fromPytorch) {
        // Another tool's categories do not tell us which spans are CUDA's.
        trace().coverage = {false, false, false, false, false, false};
        trace().metadata[kImportedFromKey] = "chrome_json";
    }
    nameUsedGpus(trace(), gpus);
    return m_import.finish(flows);
}

void ChromeEvents::addNote(const ChromeEvent& record) {
    if (!m_export) {
        m_export.emplace().trace.losses = m_import.trace.losses;
    }
    ExportNote note(record.arguments.begin(), record.arguments.end());
    if (!m_export->read(note)) {
        trace().addLoss(loss::kBrokenEvents, 1, "a note on the trace");
    } else if (note["record"] == "track") {
        m_exportedTracks[numberOf(record.tid)] = m_export->track(*wholeNumber(note["track"]));
    }
}

void ChromeEvents::addExported(const ChromeEvent& record) {
    if (record.phase == 'M' && record.category.empty()) {
        return;
    }
    if (record.phase == 'C') {
        const auto timeNs = chromeTimeNs(record.start);
        if (record.arguments.size() != 1 ||
            !m_export->addSample(record.arguments[0].first, wholeNumber(record.id), timeNs,
                                 wholeNumber(record.arguments[0].second))) {
            trace().addLoss(loss::kBrokenEvents, 1, "a counter's sample");
        }
        return;
    }
    const auto kind = kindOfCategory(record.category);
    const auto track = m_exportedTracks.find(numberOf(record.tid));
    Event event = timedEvent(kind.value_or(EventKind{}), record);
    if (!kind || track == m_exportedTracks.end() || !readDetails(record.details, event) ||
        !m_export->readAttributes(record.attributes, record.stack, event)) {
        trace().addLoss(loss::kBrokenEvents, 1, "an unknown category, track or argument");
        return;
    }
    event.name = trace().strings.intern(record.name);
    event.track = track->second;
    trace().events.add(event);
}

void ChromeEvents::addImported(const ChromeEvent& record) {
    const std::optional<EventKind> kind = importedKind(record);
    EventColumns& events = m_import.trace.events;
    if (record.phase == 'B') {
        m_begun[{std::string(record.pid), std::string(record.tid)}].push_back(
            kind ? std::optional(static_cast<EventIndex>(events.size())) : std::nullopt);
    }
    if (!kind) {
        noteStreamSync(record);
        return;
    }
    Event event = timedEvent(*kind, record);
    if (record.phase == 'B') {
        event.startNs = chromeTimeNs(record.start).value_or(0);
    }
    event.name = m_import.name(*kind, record.name);
    event.track = isDeviceWork(*kind) ? streamOf(record) : threadOf(record);
    if (*kind == EventKind::Copy || *kind == EventKind::Memset) {
        readMemoryName(record.name, event);
    }
    if (isHostCall(*kind) || isDeviceWork(*kind)) {
        readDetails(record.details, event);
        for (const std::size_t detail : {Detail::Correlation, Detail::Bytes}) {
            if (const std::string_view text = record.details[detail];
                !text.empty() && !wholeNumber(text)) {
                trace().addLoss(
                    loss::kBrokenEvents, 1,
                    fmt::format("an argument \"{}\" is not a number", kDetailKeys[detail]));
            }
        }
    }
    if (*kind == EventKind::Kernel || *kind == EventKind::HostOperation) {
        event.attributes = importedAttributes(record.attributes);
    }
    if (*kind == EventKind::Kernel) {
        m_import.noteGraphNode(
            static_cast<std::uint64_t>(wholeNumber(record.graphNode).value_or(0)));
    }
    events.add(event);
}

AttributesId ChromeEvents::importedAttributes(const AttributeTexts& written) {
    // Most events repeat the attributes of an earlier one, and then take one look-up.
    m_writtenAttributes.clear();
    for (const std::string_view text : written) {
        m_writtenAttributes.append(text).push_back('\0');
    }
    if (m_writtenAttributes.size() == written.size()) {
        return {};
    }
    const auto number = static_cast<std::size_t>(m_attributeKeys.intern(m_writtenAttributes));
    if (number == m_attributesOfKey.size()) {
        std::array<std::string, Attribute::Count> compact;
        AttributeTexts values;
        for (std::size_t i = 0; i < Attribute::Count; ++i) {
            values[i] = compact[i] = compactList(written[i]);
        }
        m_attributesOfKey.push_back(trace().attributes.intern(values));
    }
    return m_attributesOfKey[number];
}

void ChromeEvents::addName(const ChromeEvent& record) {
    for (const auto& [key, text] : record.arguments) {
        if (key == "name" && record.name == "process_name") {
            m_import.nameProcess(numberOf(record.pid), text);
        } else if (key == "name" && record.name == "thread_name") {
            m_import.nameThread(numberOf(record.pid), numberOf(record.tid), text);
        }
    }
}

void ChromeEvents::noteStreamSync(const ChromeEvent& record) {
    if (Event sync; record.category == "cuda_sync" && record.name == "Stream Sync" &&
                    readDetails(record.details, sync)) {
        m_import.noteAwaitedStream(std::nullopt, sync.correlation, streamNumberOf(record));
    }
}

void ChromeEvents::endSpan(const ChromeEvent& record) {
    auto& open = m_begun[{std::string(record.pid), std::string(record.tid)}];
    if (open.empty()) {
        trace().addLoss(loss::kBrokenEvents, 1, "the end of a span that never began");
        return;
    }
    if (const auto endNs = chromeTimeNs(record.start); endNs && open.back()) {
        EventColumns& events = trace().events;
        Event span;
        setEventTime(span, 0, *endNs - events.startsNs[*open.back()]);
        events.durationsNs[*open.back()] = span.durationNs;
    }
    open.pop_back();
}

std::optional<EventKind> ChromeEvents::importedKind(const ChromeEvent& record) {
    std::optional<EventKind> kind = kindOfCategory(record.category);
    if (kind && !isHostCall(*kind) && !isDeviceWork(*kind) && kind != EventKind::Range) {
        kind.reset();
    }
    if (!kind) {
        const auto known =
            std::ranges::find(kPytorchCategories, record.category, &PytorchCategory::word);
        if (known == kPytorchCategories.end()) {
            // Instants without a category mark where the profiler started and stopped.
            return !isInstant(record)        ? std::optional(EventKind::HostOperation)
                   : record.category.empty() ? std::nullopt
                                             : std::optional(EventKind::Mark);
        }
        kind = known->kind;
    }
    m_fromPytorch = true;
    // "[memory]" marks are blocks of PyTorch's caching allocator, not CUDA allocations.
    return kind == EventKind::Mark && record.name == "[memory]" ? std::nullopt : kind;
}

TrackId ChromeEvents::threadOf(const ChromeEvent& record) {
    const std::int64_t pid = numberOf(record.pid);
    return m_import.thread(m_import.process(pid, pid), numberOf(record.tid));
}

// The pid of device work is the device, unless a tool that merged files has changed it.
TrackId ChromeEvents::streamOf(const ChromeEvent& record) {
    const auto device = scaledDecimal(record.device.empty() ? record.pid : record.device);
    return m_import.stream(std::nullopt, device >= 0 ? *device : kUnknown, streamNumberOf(record),
                           numberOf(record.pid));
}

// The tid of device work is the stream, at times as "stream 7".
std::int64_t ChromeEvents::streamNumberOf(const ChromeEvent& record) {
    const std::string_view stream = record.stream.empty() ? record.tid : record.stream;
    return numberOf(stream.starts_with("stream ") ? stream.substr(7) : stream);
}

// "Memcpy HtoD (Pageable -> Device)" or "Memset (Device)".
void ChromeEvents::readMemoryName(std::string_view name, Event& event) {
    auto known = m_memoryNames.find(name);
    if (known == m_memoryNames.end()) {
        const std::size_t open = std::min(name.find('('), name.size());
        const std::string_view memory = name.substr(open);
        const std::size_t arrow = memory.find("->");
        const bool copy = arrow != std::string_view::npos;
        const Event parsed{.direction = directionInName(name.substr(0, open)),
                           .source = memoryKindOfWord(memory.substr(0, copy ? arrow : 0)),
                           .destination = memoryKindOfWord(memory.substr(copy ? arrow : 0))};
        known = m_memoryNames.emplace(name, parsed).first;
    }
    event.direction = known->second.direction;
    event.source = known->second.source;
    event.destination = known->second.destination;
}

std::int64_t ChromeEvents::numberOf(std::string_view id) {
    if (const auto number = scaledDecimal(id); number || id.empty()) {
        return number.value_or(0);
    }
    auto known = m_namedIds.find(id);
    if (known == m_namedIds.end()) {
        known = m_namedIds.emplace(id, -2 - std::ssize(m_namedIds)).first;
    }
    return known->second;
}

} // namespace solverscope
