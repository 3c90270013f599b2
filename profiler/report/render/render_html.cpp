#include "profiler/report/render/render.hpp"
#include "profiler/report/render/renderers.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

constexpr const char* kHtmlHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>SolverScope report</title>
<style>
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
body { margin: 2rem; }
section { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .6rem; text-align: left; border-bottom: 1px solid #8884; }
td:not(:last-child) { white-space: nowrap; }
.number { text-align: right; }
.loss { background: #e69f0033; }
.failed { background: #d55e0044; }
</style>
</head>
<body>
<h1>SolverScope report</h1>
)";

std::string htmlText(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
        escaped += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

std::string htmlList(const std::vector<std::string>& items) {
    std::string html;
    for (const std::string& item : items) {
        html += "<li>" + htmlText(item) + "</li>\n";
    }
    return html.empty() ? "" : "<ul>\n" + html + "</ul>\n";
}

std::string htmlGrid(const Table& table) {
    const auto alignment = [](const Metric& metric) {
        return isNumeric(metric) ? R"( class="number")" : "";
    };
    std::string html = "<table>\n<tr>";
    for (const Metric& metric : table.columns) {
        html += fmt::format(R"(<th{} title="{}">{}</th>)", alignment(metric),
                            htmlText(metric.meaning), htmlText(heading(metric)));
    }
    html += "</tr>\n";
    for (const TableRow& row : table.rows) {
        html += row.mark == RowMark::Loss     ? R"(<tr class="loss">)"
                : row.mark == RowMark::Failed ? R"(<tr class="failed">)"
                                              : "<tr>";
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            html += fmt::format("<td{}>{}</td>", alignment(table.columns[i]),
                                htmlText(displayText(row.cells[i], table.columns[i].notation)));
        }
        html += "</tr>\n";
    }
    return html + "</table>\n" + htmlList(table.notes);
}

} // namespace

std::string renderHtml(const Report& report) {
    std::string html = kHtmlHead + htmlList(report.headlines);
    for (const Table& table : report.tables) {
        html += fmt::format("<section>\n<h2>{}</h2>\n<p>{}</p>\n{}</section>\n",
                            htmlText(table.title), htmlText(table.caption),
                            table.rows.empty() ? "<p>" + htmlText(table.whenEmpty) + "</p>\n"
                                               : htmlGrid(table));
    }
    return html + "</body>\n</html>\n";
}

} // namespace solverscope
