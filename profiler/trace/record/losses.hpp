#pragma once

/// Names of data-loss counters. Trace files store them, and they are the health codes.
namespace solverscope::loss {

inline constexpr const char* kDroppedRecords = "dropped_records";
inline constexpr const char* kNoEndMarker = "no_end_marker";
inline constexpr const char* kOtherProfiler = "other_profiler";
inline constexpr const char* kBuffersTakenOver = "buffers_taken_over";
inline constexpr const char* kCuptiVersion = "cupti_version";
inline constexpr const char* kCuptiError = "cupti_error";
inline constexpr const char* kForkedProcess = "forked_process";
inline constexpr const char* kUnrecordedProcess = "unrecorded_process";
inline constexpr const char* kDeviceLaunches = "device_launches";
inline constexpr const char* kUnrecordedMigrations = "unrecorded_migrations";
inline constexpr const char* kBrokenRanges = "broken_ranges";
inline constexpr const char* kGraphLoops = "graph_loops";
inline constexpr const char* kMissingWindow = "missing_window";

// Only imports have the following losses.
inline constexpr const char* kCutShort = "cut_short";
inline constexpr const char* kBrokenEvents = "broken_events";
inline constexpr const char* kToolWarning = "tool_warning";
inline constexpr const char* kGraphsNotExpanded = "graphs_not_expanded";
inline constexpr const char* kRoundedNumbers = "rounded_numbers";
inline constexpr const char* kAmbiguousLaunches = "ambiguous_launches";
inline constexpr const char* kContradictedTimes = "contradicted_times";

} // namespace solverscope::loss
