#pragma once

#include "profiler/trace/formats/assembly/trace_assembler.hpp"
#include "profiler/trace/formats/chrome/chrome_parser.hpp"
#include "profiler/trace/formats/export/export_assembler.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// The category of the metadata events that hold the notes of our own export.
inline constexpr std::string_view kNoteCategory = "solverscope";

class ChromeEvents {
public:
    void add(const ChromeEvent& record);

    Trace& trace() { return m_export ? m_export->trace : m_import.trace; }

    void noteWrittenByPytorch() { m_fromPytorch = true; }

    /// The thread on which a flow starts, or the stream on which it ends.
    std::optional<TrackId> trackOfFlow(const ChromeEvent& record);

    Trace finish(const GpuModels& gpus, const std::function<std::vector<LaunchFlow>()>& flows);

private:
    void addNote(const ChromeEvent& record);
    void addExported(const ChromeEvent& record);
    void addImported(const ChromeEvent& record);
    void addName(const ChromeEvent& record);
    void noteStreamSync(const ChromeEvent& record);
    void endSpan(const ChromeEvent& record);

    std::optional<EventKind> importedKind(const ChromeEvent& record);
    AttributesId importedAttributes(const AttributeTexts& written);
    TrackId threadOf(const ChromeEvent& record);
    TrackId streamOf(const ChromeEvent& record);
    std::int64_t streamNumberOf(const ChromeEvent& record);
    void readMemoryName(std::string_view name, Event& event);

    /// Parses a pid or tid. One that is not a number gets a negative number of its own.
    std::int64_t numberOf(std::string_view id);

    TraceAssembler m_import{"pytorch_json"};
    bool m_fromPytorch = false;
    std::map<std::string, std::int64_t, std::less<>> m_namedIds;
    std::map<std::string, Event, std::less<>> m_memoryNames;
    std::map<std::pair<std::string, std::string>, std::vector<std::optional<EventIndex>>> m_begun;
    std::string m_writtenAttributes;
    StringPool m_attributeKeys;
    std::vector<AttributesId> m_attributesOfKey{AttributesId{}};

    std::optional<ExportAssembler> m_export;
    std::map<std::int64_t, TrackId> m_exportedTracks; ///< By tid.
};

} // namespace solverscope
