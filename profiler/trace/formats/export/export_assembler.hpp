#pragma once

#include "profiler/trace/formats/export/export_notes.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

namespace solverscope {

class ExportAssembler {
public:
    /// Returns false if the note cannot be read. Throws DecodeError if it is from a newer version.
    bool read(const ExportNote& note);

    TrackId track(std::int64_t number);

    /// Both return false if something is missing or unknown.
    bool readAttributes(const AttributeTexts& values, std::string_view stack, Event& event);
    bool addSample(std::string_view key, std::optional<std::int64_t> device,
                   std::optional<std::int64_t> timeNs, std::optional<std::int64_t> value);

    /// Reports events and notes that are missing as losses.
    Trace finish();

    Trace trace;

private:
    ProcessId process(std::int64_t number);
    bool readSummary(const ExportNote& note);
    bool readTrack(const ExportNote& note);
    bool readFrame(const ExportNote& note);
    void restoreOrigin();

    std::map<std::int64_t, ProcessId> m_processes;
    std::map<std::int64_t, TrackId> m_tracks;
    std::set<TrackId> m_undescribed;
    std::map<std::int64_t, StackId> m_stacks{{0, StackId{}}};
    /// They are put in order at the end, as a spreadsheet may have sorted the rows.
    std::vector<std::tuple<std::int64_t, Counter, std::int64_t, std::int64_t>> m_samples;
    std::optional<std::int64_t> m_declaredRows;
    std::int64_t m_originNs = 0;
    std::int64_t m_summarised = 0;
    std::map<std::string, DataLoss> m_storedLosses;
};

} // namespace solverscope
