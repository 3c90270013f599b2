#pragma once

// The user's choice of a table's columns and row order.

#include "profiler/report/table.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

struct TableChoice {
    std::vector<std::string> columns; ///< Their keys; empty: all.
    std::string sortBy;               ///< A key; empty: the report's own order.
    bool descending = false;
};

std::optional<std::size_t> findColumn(const Table& table, std::string_view key);

/// Numbers as numbers, "dense-64" before "dense-256", and what is missing last in either order.
bool comesBefore(const Cell& a, const Cell& b, bool descending);

/// Whether a column is the gate's and some row failed it. That column is always shown, so that the
/// row's times are not mistaken for results.
bool isIndispensable(const Table& table, std::size_t column);

/// Whether a cell is a time from a row that failed the gate, which is shown struck out.
bool isRejected(const Table& table, std::size_t row, std::size_t column);

/// The columns keep their order, and so do rows that tie. Throws Error for an unknown key.
Table chosenFrom(Table table, const TableChoice& choice);

} // namespace solverscope
