#pragma once

// One function per output format; render.hpp chooses between them.

#include "profiler/json/codec.hpp"
#include "profiler/report/table.hpp"

#include <string>

namespace solverscope {

/// Removes each text column that is the same in every row,
/// and returns a sentence that gives them under their `name`, or nothing.
std::string foldConstantColumns(Table& table, std::string_view Metric::* name);

std::string renderText(const Report& report);
std::string renderMarkdown(const Report& report);
std::string renderHtml(const Report& report);
std::string renderLatex(const Report& report);
std::string renderCsv(const Table& table);
std::string renderJson(const Table& table);
std::string renderJson(const Report& report);
JsonValue jsonRows(const Table& table);

} // namespace solverscope
