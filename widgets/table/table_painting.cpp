#include "widgets/table/table_painting.hpp"

#include "profiler/report/table_choice.hpp"
#include "widgets/style/text.hpp"
#include "widgets/table/table_model.hpp"

#include <QPainter>

#include <algorithm>

namespace solverscope {
namespace {

constexpr int kHeaderHeight = 26;
constexpr int kCellPadding = 7;
constexpr int kWidestCell = 560;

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
        QRect box(x + kCellPadding, y + 3, layout.columnWidths[column] - 2 * kCellPadding, height);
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

} // namespace

TableLayout layOutTable(const Table& table) {
    const bool marked = std::ranges::any_of(
        table.rows, [](const TableRow& row) { return row.mark != RowMark::None; });
    TableLayout layout{.markWidth = marked ? 14 : 0};
    layout.rowHeights.assign(table.rows.size(), 0);
    layout.size = {layout.markWidth, kHeaderHeight + 1};
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        int width = textWidth(toQt(heading(table.columns[column])), TextStyle::SmallBold);
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const QString text = cellText(table, row, column);
            width = std::max(width, std::min(textWidth(text, TextStyle::Body), kWidestCell));
            layout.rowHeights[row] =
                std::max(layout.rowHeights[row], wrappedHeight(text, TextStyle::Body, width) + 4);
        }
        layout.columnWidths.push_back(width + 2 * kCellPadding);
        layout.size.rwidth() += layout.columnWidths.back();
    }
    for (const int height : layout.rowHeights) {
        layout.size.rheight() += height;
    }
    return layout;
}

void paintTable(QPainter& painter, const Table& table, const TableLayout& layout,
                const Theme& theme) {
    int x = layout.markWidth;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const Metric& metric = table.columns[column];
        const int width = layout.columnWidths[column];
        drawLabel(painter, {x + kCellPadding, 0, width - 2 * kCellPadding, kHeaderHeight},
                  toQt(heading(metric)), TextStyle::SmallBold, theme.text,
                  isNumeric(metric) ? Qt::AlignRight : Qt::AlignLeft);
        x += width;
    }
    int y = kHeaderHeight;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        paintTableRow(painter, table, layout, row, y, theme);
        y += layout.rowHeights[row];
    }
    for (const int rule : {0, kHeaderHeight - 1, y}) {
        painter.fillRect(0, rule, layout.size.width(), 1, theme.muted);
    }
}

} // namespace solverscope
