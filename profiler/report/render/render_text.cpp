#include "profiler/model/utf8.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/render/renderers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace solverscope {
namespace {

std::string textGrid(const Table& table) {
    std::vector<std::vector<std::string>> lines(table.rows.size() + 2);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const Metric& metric = table.columns[column];
        lines[0].push_back(heading(metric));
        lines[1].emplace_back();
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            lines[row + 2].push_back(
                printable(displayText(table.rows[row].cells[column], metric.notation)));
        }
        std::size_t width = 0;
        for (const auto& line : lines) {
            width = std::max(width, textWidth(line.back()));
        }
        lines[1].back().assign(std::min<std::size_t>(width, 64), '-');
        for (auto& line : lines) {
            std::string& cell = line.back();
            cell.insert(isNumeric(metric) ? 0 : cell.size(), width - textWidth(cell), ' ');
        }
    }
    std::string text;
    for (const auto& line : lines) {
        text += fmt::format("{}", fmt::join(line, "  "));
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string textTable(Table table) {
    std::string text = fmt::format("{}\n{}\n", printable(table.title), printable(table.caption));
    if (table.rows.empty()) {
        return text + "\n" + table.whenEmpty + "\n";
    }
    if (const std::string folded = foldConstantColumns(table, &Metric::key); !folded.empty()) {
        text += folded + "\n";
    }
    text += "\n" + textGrid(table) + (table.notes.empty() ? "" : "\n");
    for (const std::string& note : table.notes) {
        text += printable(note) + "\n";
    }
    return text;
}

} // namespace

std::string renderText(const Report& report) {
    std::vector<std::string> sections(report.tables.size());
    std::ranges::transform(report.tables, sections.begin(), textTable);
    // Last, where they are still on the screen after a long table.
    std::string sentences;
    for (const std::string& sentence : report.headlines) {
        sentences += printable(sentence) + "\n";
    }
    if (!sentences.empty()) {
        sections.push_back(sentences);
    }
    return fmt::format("{}", fmt::join(sections, "\n"));
}

} // namespace solverscope
