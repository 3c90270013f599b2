#include "profiler/report/render/render.hpp"
#include "profiler/report/render/renderers.hpp"

namespace solverscope {
namespace {

std::string markdownText(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        // Entities, because not every Markdown dialect honours a backslash before these.
        if (c == '<' || c == '>' || c == '&') {
            escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
            continue;
        }
        if (std::string_view("\\`*_[]|#~$!").find(c) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += c;
    }
    return escaped;
}

std::string markdownGrid(const Table& table) {
    std::string head = "|";
    std::string rule = "|";
    for (const Metric& metric : table.columns) {
        head += " " + markdownText(heading(metric)) + " |";
        rule += isNumeric(metric) ? "---:|" : "---|";
    }
    std::string text = head + "\n" + rule + "\n";
    for (const TableRow& row : table.rows) {
        text += "|";
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            text += " " + markdownText(displayText(row.cells[i], table.columns[i].notation)) + " |";
        }
        text += "\n";
    }
    return text;
}

std::string markdownList(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) {
        text += "- " + markdownText(item) + "\n";
    }
    return text;
}

} // namespace

std::string renderMarkdown(const Report& report) {
    std::string text = markdownList(report.headlines);
    for (const Table& table : report.tables) {
        text += text.empty() ? "" : "\n";
        text += "### " + markdownText(table.title) + "\n\n" + markdownText(table.caption) + "\n\n";
        text += table.rows.empty() ? markdownText(table.whenEmpty) + "\n" : markdownGrid(table);
        if (!table.notes.empty() && !table.rows.empty()) {
            text += "\n" + markdownList(table.notes);
        }
    }
    return text;
}

} // namespace solverscope
