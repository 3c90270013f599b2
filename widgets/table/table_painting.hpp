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
    int padding = 0;   ///< On each side of a cell.
    int headerHeight = 0;
    std::vector<int> columnWidths;
    std::vector<int> rowHeights;
    QSize size;
};

TableLayout layOutTable(const Table& table, int widestCell = 560, int padding = 7);

/// Wraps as little as it must to be at most this wide. Throws Error if no wrapping is enough.
TableLayout fitTable(const Table& table, int width);

void paintTable(QPainter& painter, const Table& table, const TableLayout& layout,
                const Theme& theme);

} // namespace solverscope
