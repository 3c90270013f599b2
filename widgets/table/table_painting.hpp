#pragma once

#include "profiler/report/table.hpp"
#include "widgets/style/theme.hpp"

#include <QSize>

#include <vector>

class QPainter;

namespace solverscope {

/// A whole table as a figure. Long text wraps, so nothing is cut off.
struct TableLayout {
    int markWidth = 0; ///< Of the column for the symbols of losses and failures.
    std::vector<int> columnWidths;
    std::vector<int> rowHeights;
    QSize size;
};

TableLayout layOutTable(const Table& table);
void paintTable(QPainter& painter, const Table& table, const TableLayout& layout,
                const Theme& theme);

} // namespace solverscope
