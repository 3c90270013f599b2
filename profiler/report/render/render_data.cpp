// The formats for programs: CSV and JSON.

#include "profiler/report/render/renderers.hpp"

#include <fmt/format.h>

#include <ranges>

namespace solverscope {
namespace {

/// RFC 4180. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvText(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char c : text) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + "\"";
}

std::string csvCell(const Cell& cell) {
    return std::visit(
        []<class T>(const T& value) -> std::string {
            if constexpr (std::is_same_v<T, std::monostate>) {
                return "";
            } else if constexpr (std::is_same_v<T, std::string>) {
                return csvText(value);
            } else {
                return fmt::format("{}", value);
            }
        },
        cell);
}

JsonValue jsonCell(const Cell& cell) {
    return std::visit(
        []<class T>(const T& value) {
            if constexpr (std::is_same_v<T, std::monostate>) {
                return JsonValue();
            } else {
                return JsonValue(value);
            }
        },
        cell);
}

JsonValue jsonTable(const Table& table) {
    JsonValue columns = JsonValue::array();
    for (const Metric& metric : table.columns) {
        columns.push_back({{"key", metric.key},
                           {"title", metric.title},
                           {"unit", metric.unit},
                           {"meaning", metric.meaning}});
    }
    return {{"table", table.name},  {"title", table.title}, {"caption", table.caption},
            {"notes", table.notes}, {"columns", columns},   {"rows", jsonRows(table)}};
}

} // namespace

JsonValue jsonRows(const Table& table) {
    JsonValue rows = JsonValue::array();
    for (const TableRow& row : table.rows) {
        JsonValue& object = rows.emplace_back(JsonValue::object());
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            object[std::string(table.columns[i].key)] = jsonCell(row.cells[i]);
        }
    }
    return rows;
}

std::string renderCsv(const Table& table) {
    using std::views::transform;
    std::string text = fmt::format("{}\n", fmt::join(transform(table.columns, &Metric::key), ","));
    for (const TableRow& row : table.rows) {
        text += fmt::format("{}\n", fmt::join(transform(row.cells, csvCell), ","));
    }
    return text;
}

std::string renderJson(const Table& table) {
    return dumpJson(versioned("solverscope-table", 1, jsonTable(table)), 1) + "\n";
}

std::string renderJson(const Report& report) {
    JsonValue tables = JsonValue::object();
    for (const Table& table : report.tables) {
        tables[table.name] = jsonTable(table);
    }
    const JsonValue body{{"headlines", report.headlines}, {"tables", tables}};
    return dumpJson(versioned("solverscope-report", 1, body), 1) + "\n";
}

} // namespace solverscope
