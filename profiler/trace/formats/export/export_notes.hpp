#pragma once

// Both exports describe everything in a trace but its events by notes, so that they import again
// with the same coverage and health.

#include "profiler/trace/trace.hpp"

#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace solverscope {

inline constexpr int kExportVersion = 2;

inline constexpr auto kCoverageNotes = std::to_array<std::pair<const char*, bool Coverage::*>>({
    {"host_calls", &Coverage::hostCalls},
    {"kernels", &Coverage::kernels},
    {"copies", &Coverage::copies},
    {"memsets", &Coverage::memsets},
    {"allocations", &Coverage::allocations},
    {"ranges", &Coverage::ranges},
});

inline constexpr auto kSummaryNotes =
    std::to_array<std::pair<const char*, std::int64_t EventSummary::*>>({
        {"count", &EventSummary::count},
        {"duration_ns", &EventSummary::totalNs},
        {"min_ns", &EventSummary::minNs},
        {"max_ns", &EventSummary::maxNs},
        {"bytes", &EventSummary::totalBytes},
    });

inline constexpr auto kFrameNotes = std::to_array<std::pair<const char*, StringId StackFrame::*>>({
    {"name", &StackFrame::function},
    {"file", &StackFrame::file},
    {"module", &StackFrame::module},
    {"build_id", &StackFrame::buildId},
});

/// Texts by key. The keys are columns of the CSV export, and "record" says what is described.
using ExportNote = std::map<std::string, std::string>;

/// Exported times count from here, the earliest start. Viewers and spreadsheets hold numbers as
/// doubles, and would round an epoch time.
std::int64_t exportOriginNs(const Trace& trace);

/// The events, summaries and samples. A reader that finds fewer knows that some are missing.
std::size_t exportedRows(const Trace& trace);

/// All notes but those of the tracks. The first is the one that marks the file as an export.
std::vector<ExportNote> traceNotes(const Trace& trace);
ExportNote trackNote(const Trace& trace, std::size_t track);

} // namespace solverscope
