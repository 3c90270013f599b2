#include "profiler/report/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

std::string numberText(double value, Notation notation) {
    if (!std::isfinite(value)) {
        return "not finite";
    }
    if (notation == Notation::Scientific) {
        return fmt::format("{:.3e}", value);
    }
    if (notation == Notation::Count && value != 0 && std::abs(value) < 1) {
        return fmt::format("{:.2g}", value); // A rare event must not read as none.
    }
    if (notation == Notation::Count) {
        return fmt::format("{:.{}f}", value, value == std::round(value) ? 0 : 1);
    }
    const int magnitude =
        value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value))));
    return fmt::format("{:.{}f}", value, std::clamp(3 - magnitude, 0, 12));
}

} // namespace

std::string displayText(const Cell& cell, Notation notation) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
        return *text;
    }
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
        return std::to_string(*integer);
    }
    if (const auto* number = std::get_if<double>(&cell)) {
        return numberText(*number, notation);
    }
    if (const auto* flag = std::get_if<bool>(&cell)) {
        return *flag ? "yes" : "no";
    }
    return "–";
}

std::string heading(const Metric& metric) {
    return metric.unit.empty() ? std::string(metric.title)
                               : fmt::format("{} ({})", metric.title, metric.unit);
}

bool isNumeric(const Metric& metric) {
    return metric.notation != Notation::Text && metric.notation != Notation::Flag;
}

void eraseColumn(Table& table, std::ptrdiff_t column) {
    table.columns.erase(table.columns.begin() + column);
    for (TableRow& row : table.rows) {
        row.cells.erase(row.cells.begin() + column);
    }
}

Table withoutEmptyColumns(Table table) {
    for (auto column = std::ssize(table.columns) - 1; column >= 0 && !table.rows.empty();
         --column) {
        if (std::ranges::all_of(table.rows, [&](const TableRow& row) {
                return std::holds_alternative<std::monostate>(row.cells[column]);
            })) {
            eraseColumn(table, column);
        }
    }
    return table;
}

} // namespace solverscope
