#pragma once

#include "profiler/trace/formats/export/export_notes.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>

namespace solverscope {

class ExportAssembler {
public:
    /// Returns false if the note cannot be read. Throws DecodeError if it is from a newer version.
    bool read(const ExportNote& note);

    TrackId track(std::int64_t number);

    /// Reports events and notes that are missing as losses.
    Trace finish();

    Trace trace;

private:
    ProcessId process(std::int64_t number);
    bool readSummary(const ExportNote& note);
    bool readTrack(const ExportNote& note);
    void restoreOrigin();

    std::map<std::int64_t, ProcessId> m_processes;
    std::map<std::int64_t, TrackId> m_tracks;
    std::set<TrackId> m_undescribed;
    std::optional<std::int64_t> m_declaredRows; ///< Events and summaries.
    std::int64_t m_originNs = 0;
    std::int64_t m_summarised = 0;
    std::map<std::string, DataLoss> m_storedLosses;
};

} // namespace solverscope
