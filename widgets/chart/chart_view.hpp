#pragma once

#include "widgets/chart/chart_layout.hpp"
#include "widgets/chart/chart_legend.hpp"
#include "widgets/chart/chart_zoom.hpp"

#include <QAbstractScrollArea>

namespace solverscope {

/// A chart that scrolls below its legend. It zooms and pans by itself, says more about the mark
/// under the pointer or the keyboard's cursor, and asks its owner to select and to hide.
class ChartView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    /// A chart of the same title keeps the scroll position and the zoom, so that results can arrive
    /// while someone reads.
    void setChart(Chart chart);
    /// With the ranges that are on show.
    [[nodiscard]] const Chart& chart() const { return m_chart; }

    void setSelection(RowSet selection);
    [[nodiscard]] bool zoomed() const { return m_zoom.zoomed(); }
    void resetZoom();

    /// Where a mark of chart(), or a candidate's entry in the legend, is in the viewport.
    [[nodiscard]] QRect laneOf(const ChartMark& mark) const;
    [[nodiscard]] QRect legendEntryOf(const QString& candidate) const;

signals:
    void selectionWanted(const solverscope::RowSet& selection);
    void candidateToggled(const QString& candidate);
    /// A double click, or Enter, on what is selected.
    void activated();
    void zoomChanged();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Cursor {
        int panel = -1;
        int mark = 0;
    };

    void arrange();
    void hover(const MarkHit& hit);
    void paintMarkings(QPainter& painter, const QRect& exposed) const;
    void showPart(const QString& axisName, const QRectF& part);
    [[nodiscard]] bool isSelected(const ChartMark& mark) const;
    [[nodiscard]] MarkHit underCursor() const;
    /// Of the layout, in the viewport.
    [[nodiscard]] QPoint origin() const;

    [[nodiscard]] MarkHit hitAt(QPoint pixel) const;
    [[nodiscard]] QString legendCandidateAt(QPoint pixel) const;
    void select(const ChartMark* mark, bool toggle);
    void moveCursor(int panels, int marks);
    bool navigate(const QKeyEvent& event);

    Chart m_chart;
    ChartLayout m_layout;
    Legend m_legend;
    QRect m_smallPrint; ///< In the layout.
    ChartZoom m_zoom;
    RowSet m_selection;
    MarkHit m_hovered;
    Cursor m_cursor;
    QPoint m_grip; ///< Where the pointer was pressed, or last dragged to.
    int m_grippedPanel = -1;
    bool m_dragging = false;
};

} // namespace solverscope
