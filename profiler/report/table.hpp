#pragma once

#include "profiler/model/metrics.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace solverscope {

/// std::monostate is a missing value, which is never shown as zero.
using Cell = std::variant<std::monostate, std::string, std::int64_t, double, bool>;

enum class RowMark { None, Loss, Failed };

struct TableRow {
    std::vector<Cell> cells;
    RowMark mark = RowMark::None;
};

/// The one table model behind the terminal, the exports and the window.
struct Table {
    std::string name; ///< As `report --table` takes it.
    std::string title;
    std::string caption; ///< One line: estimator, hardware and caveat.
    std::vector<Metric> columns;
    std::vector<TableRow> rows;
    std::vector<std::string> notes;
    std::string whenEmpty = "No rows."; ///< Stands in for the rows if there are none.
};

struct Report {
    std::vector<std::string> headlines;
    std::vector<Table> tables;
};

template <class T>
Cell toCell(const T& value) {
    if constexpr (NamedEnum<T>) {
        return std::string(nameOf(value));
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        return static_cast<std::int64_t>(value);
    } else {
        return value;
    }
}

template <class T>
Cell toCell(const std::optional<T>& value) {
    return value ? toCell(*value) : Cell();
}

/// `factor` times the quotient, if there is one. Either number may be optional.
template <class Above, class Below>
Cell quotientCell(Above above, Below below, double factor) {
    const std::optional<double> top = above;
    const std::optional<double> bottom = below;
    return top && bottom > 0 ? Cell(factor * *top / *bottom) : Cell();
}

/// A cell as people read it. A missing value is "–".
std::string displayText(const Cell& cell, Notation notation);

/// The title with its unit: "Median (ms)".
std::string heading(const Metric& metric);

bool isNumeric(const Metric& metric);

void eraseColumn(Table& table, std::ptrdiff_t column);
Table withoutEmptyColumns(Table table);

} // namespace solverscope
