#include "widgets/table/table_painting.hpp"

#include "profiler/report/table_choice.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"
#include "widgets/table/table_model.hpp"

#include <QPainter>

#include <algorithm>
#include <numeric>

namespace solverscope {
namespace {

QString cellText(const Table& table, std::size_t row, std::size_t column) {
    return toQt(displayText(table.rows[row].cells[column], table.columns[column].notation));
}

void paintTableRow(QPainter& painter, const Table& table, const TableLayout& layout,
                   std::size_t row, int y, const Theme& theme) {
    const RowMark mark = table.rows[row].mark;
    const int height = layout.rowHeights[row];
    if (mark != RowMark::None || row % 2 == 1) {
        painter.fillRect(0, y, layout.size.width(), height,
                         mark == RowMark::None ? theme.stripe : theme.wash);
    }
    drawWrapped(painter, {4, y + 3, 20, height}, markSymbol(mark), TextStyle::Body, theme.danger);
    const QColor colour = mark == RowMark::Failed ? theme.danger : theme.text;
    int x = layout.markWidth;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const QString text = cellText(table, row, column);
        QRect box(x + layout.padding, y + 3, layout.columnWidths[column] - 2 * layout.padding,
                  height);
        if (isNumeric(table.columns[column])) {
            box.setLeft(box.right() - textWidth(text, TextStyle::Body) + 1);
        }
        drawWrapped(painter, box, text, TextStyle::Body, colour);
        if (isRejected(table, row, column)) {
            painter.fillRect(box.x(), box.y() + 7, box.width(), 1, colour);
        }
        x += layout.columnWidths[column];
    }
}

/// A heading wraps only between its words, and a number never does.
std::vector<int> cellWidths(const Table& table, int widestCell) {
    std::vector<int> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const QString title = toQt(heading(table.columns[column]));
        int width = std::min(textWidth(title, TextStyle::SmallBold), widestCell / 3);
        for (const QString& word : title.split(' ')) {
            width = std::max(width, textWidth(word, TextStyle::SmallBold));
        }
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const int needed = textWidth(cellText(table, row, column), TextStyle::Body);
            width = std::max(
                width, isNumeric(table.columns[column]) ? needed : std::min(needed, widestCell));
        }
        widths.push_back(width);
    }
    return widths;
}

} // namespace

TableLayout layOutTable(const Table& table, int widestCell, int padding) {
    const bool marked = std::ranges::any_of(
        table.rows, [](const TableRow& row) { return row.mark != RowMark::None; });
    TableLayout layout{.markWidth = marked ? 14 : 0, .padding = padding};
    layout.rowHeights.assign(table.rows.size(), 0);
    layout.size = {layout.markWidth, 1};
    for (const int width : cellWidths(table, widestCell)) {
        const std::size_t column = layout.columnWidths.size();
        layout.headerHeight = std::max(
            layout.headerHeight,
            wrappedHeight(toQt(heading(table.columns[column])), TextStyle::SmallBold, width) + 10);
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            layout.rowHeights[row] =
                std::max(layout.rowHeights[row],
                         wrappedHeight(cellText(table, row, column), TextStyle::Body, width) + 4);
        }
        layout.columnWidths.push_back(width + 2 * padding);
        layout.size.rwidth() += layout.columnWidths.back();
    }
    layout.size.rheight() +=
        std::reduce(layout.rowHeights.begin(), layout.rowHeights.end(), layout.headerHeight);
    return layout;
}

TableLayout fitTable(const Table& table, int width) {
    constexpr int kNarrowestCell = 70;
    constexpr int kTightPadding = 4;
    for (int widestCell = 560; widestCell >= kNarrowestCell; widestCell = widestCell * 7 / 8) {
        if (TableLayout layout = layOutTable(table, widestCell, kTightPadding);
            layout.size.width() <= width) {
            return layout;
        }
    }
    throw Error("the table is too wide for that width; choose fewer columns, or a smaller font");
}

void paintTable(QPainter& painter, const Table& table, const TableLayout& layout,
                const Theme& theme) {
    int x = layout.markWidth;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const Metric& metric = table.columns[column];
        const QString title = toQt(heading(metric));
        const int room = layout.columnWidths[column] - 2 * layout.padding;
        const int spare = std::max(room - textWidth(title, TextStyle::SmallBold), 0);
        drawWrapped(painter, {x + layout.padding + (isNumeric(metric) ? spare : 0), 6, room, 0},
                    title, TextStyle::SmallBold, theme.text);
        x += layout.columnWidths[column];
    }
    int y = layout.headerHeight;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        paintTableRow(painter, table, layout, row, y, theme);
        y += layout.rowHeights[row];
    }
    for (const int rule : {0, layout.headerHeight - 1, y}) {
        painter.fillRect(0, rule, layout.size.width(), 1, theme.muted);
    }
}

} // namespace solverscope
