#include "profiler/report/render/render.hpp"

#include "profiler/report/render/renderers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

/// Drops empty columns, and the notes that an earlier table has given.
Report forPeople(Report report) {
    std::vector<std::string> given;
    for (Table& table : report.tables) {
        table = withoutEmptyColumns(std::move(table));
        std::erase_if(table.notes,
                      [&](const std::string& note) { return std::ranges::count(given, note) > 0; });
        given.insert(given.end(), table.notes.begin(), table.notes.end());
    }
    return report;
}

} // namespace

std::string render(const Table& table, OutputFormat format) {
    return format == OutputFormat::Json ? renderJson(table)
                                        : render(Report{.tables = {table}}, format);
}

std::string render(const Report& report, OutputFormat format) {
    switch (format) {
    case OutputFormat::Text:
        return renderText(forPeople(report));
    case OutputFormat::Markdown:
        return renderMarkdown(forPeople(report));
    case OutputFormat::Html:
        return renderHtml(forPeople(report));
    case OutputFormat::Latex:
        return renderLatex(forPeople(report));
    case OutputFormat::Csv:
        return report.tables.empty() ? "" : renderCsv(report.tables.front());
    case OutputFormat::Json:
        break;
    }
    return renderJson(report);
}

std::string printable(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(line, [](unsigned char c) { return c < 0x20 || c == 0x7f; }, ' ');
    return line;
}

std::string foldConstantColumns(Table& table, std::string_view Metric::* name) {
    std::string folded;
    for (std::size_t column = 2; column < table.columns.size() && table.rows.size() > 2;) {
        const Metric metric = table.columns[column];
        const Cell first = table.rows.front().cells[column];
        const bool constant = std::ranges::all_of(
            table.rows, [&](const TableRow& row) { return row.cells[column] == first; });
        if (!constant || isNumeric(metric)) {
            ++column;
            continue;
        }
        folded += fmt::format("{}{} {}", folded.empty() ? "In every row: " : ", ", metric.*name,
                              printable(displayText(first, metric.notation)));
        eraseColumn(table, static_cast<std::ptrdiff_t>(column));
    }
    return folded.empty() ? "" : folded + ".";
}

} // namespace solverscope
