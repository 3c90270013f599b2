#pragma once

#include "profiler/trace/trace.hpp"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace solverscope {

inline constexpr const char* kTraceExtension = ".sstrace";
inline constexpr std::string_view kTraceMagic = "\x89SSTRACE";

/// The version that encodeTrace() writes. readTrace() reads it and every earlier one.
inline constexpr std::uint32_t kTraceFileVersion = 2;

/// The bytes of a trace file, laid out as in docs/trace-format.md. Throws Error if the trace
/// exceeds the format's limits.
std::string encodeTrace(const Trace& trace);

struct TraceReading {
    /// Receives the fraction that is read, and may throw.
    std::function<void(double)> progress;
    /// If set, damage after the first section of events is noted as a loss, and earlier events are
    /// kept.
    bool salvage = false;
};

/// Throws Error if the file is missing, is no trace, is damaged, has a newer version or does not
/// fit in memory.
Trace readTrace(const std::filesystem::path& file, const TraceReading& how = {});

} // namespace solverscope
