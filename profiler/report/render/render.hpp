#pragma once

#include "profiler/report/table.hpp"

#include <string>
#include <string_view>

namespace solverscope {

enum class OutputFormat { Text, Markdown, Csv, Json, Html, Latex };

/// Text, Markdown, HTML and LaTeX are for people: rounded, and without empty columns. CSV and JSON
/// are for programs: every column under its key, at full precision. Every format escapes names.
std::string render(const Table& table, OutputFormat format);

/// CSV holds one table, so it gives the report's first.
std::string render(const Report& report, OutputFormat format);

/// `text` on one line, without control characters that a terminal would obey.
std::string printable(std::string_view text);

template <>
struct EnumNames<OutputFormat> {
    static constexpr auto kKind = "format";
    static constexpr std::array kNames{"text", "md", "csv", "json", "html", "latex"};
};

} // namespace solverscope
