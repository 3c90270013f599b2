#pragma once

#include "profiler/trace/trace.hpp"
#include "solverscope/names.hpp"

#include <array>
#include <cstdint>
#include <filesystem>

namespace solverscope {

enum class ExportFormat : std::uint8_t { Chrome, Csv, Native };

template <>
struct EnumNames<ExportFormat> {
    static constexpr const char* kKind = "trace format";
    static constexpr std::array kNames{"chrome", "csv", "sstrace"};
};

/// Writes a file that openTrace() reads back with the same events, coverage and losses. It
/// appears whole or not at all. Throws Error, and Cancelled after a signal to stop.
void exportTrace(const Trace& trace, ExportFormat format, const std::filesystem::path& file);

} // namespace solverscope
