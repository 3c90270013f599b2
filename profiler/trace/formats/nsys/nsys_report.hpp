#pragma once

#include "profiler/trace/formats/input/csv_lines.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace solverscope {

struct AmountColumn {
    std::optional<std::size_t> position;
    int exponent = 0;        ///< The unit is 10^exponent nanoseconds or bytes,
    std::int64_t factor = 1; ///< times this.

    /// A cell that is no such amount is noted in the line. Only a start may be negative.
    std::optional<std::int64_t> read(CsvLines& line) const;
    std::optional<std::int64_t> readSigned(CsvLines& line) const;
};

struct NsysReport {
    enum Kind : std::uint8_t { ApiSummary, KernelSummary, ApiTrace, GpuTrace };

    Kind kind = ApiSummary;
    std::size_t width = 0;
    AmountColumn start, duration, total, least, greatest, bytes;
    std::optional<std::size_t> name, count, share, result, correlation, pid, tid, threadName;
    std::optional<std::size_t> device, stream, source, destination;
    std::optional<std::size_t> grid, block, registers; ///< X, with Y and Z after it.
};

/// Empty if the line is not the header of a report that we read. Throws Error at an unknown unit.
std::optional<NsysReport> parseNsysHeader(const CsvLines& line);

/// The quoted title of the one column that keeps the line from being such a header, if it is so.
std::optional<std::string_view> missingNsysColumn(const CsvLines& line);

} // namespace solverscope
