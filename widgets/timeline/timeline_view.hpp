#pragma once

#include "widgets/timeline/timeline_painter.hpp"

#include <QAbstractScrollArea>
#include <QImage>

#include <functional>

namespace solverscope {

class TimelineRuler;

/// Traces stacked on one time scale. TimelineInput gives it its pointer and its keys.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineView(QWidget* parent = nullptr);

    /// A trace that was shown before keeps the choices for its rows and its selected event.
    void setTraces(std::vector<TimelineTrace> traces);
    [[nodiscard]] const Timeline& timeline() const { return m_timeline; }
    [[nodiscard]] const TimelineLayout& places() const { return m_layout; }
    [[nodiscard]] TimeScale scale() const;
    /// The height at which it need not scroll.
    [[nodiscard]] int fullHeight() const { return viewportMargins().top() + m_layout.height; }

    /// Shows as nearly this as the traces' extent allows.
    void setView(TimeSlice view);
    /// Shows the slice with margins, and remembers the view for goBack().
    void fit(TimeSlice slice);
    void goBack();
    /// Marks the slice, and shows it with its surroundings.
    void pointAt(std::optional<TimeSlice> slice);

    /// Emits nothing, as while it is being dragged.
    void previewRange(std::optional<TimeSlice> range);
    void setRange(std::optional<TimeSlice> range);

    void select(std::optional<EventRef> ref);
    /// Scrolls to the event's lane, and selects it.
    void pointOut(EventRef ref);
    /// Does that, and moves and zooms no more than it takes to see it.
    void reveal(EventRef ref);
    void setHovered(std::optional<EventRef> ref);

    /// Those that the list leaves out follow in the index's order.
    void setRows(std::size_t trace, std::vector<RowChoice> rows);
    /// The row that the keys for rows act on. Selecting an event makes its row the current one.
    [[nodiscard]] std::optional<RowRef> currentRow() const { return m_currentRow; }
    void setCurrentRow(std::optional<RowRef> ref);
    void changeRow(RowRef ref, const std::function<void(RowChoice&)>& change);

    // Points and boxes are in the viewport.
    [[nodiscard]] std::optional<TimelineHit> hitAt(QPoint point) const;
    [[nodiscard]] std::optional<EventRef> eventAt(QPoint point) const;
    [[nodiscard]] QRect boxOf(EventRef ref) const;

signals:
    void rangeChanged();
    void selectionChanged();
    /// The user wants this event's start to be its trace's 0.
    void originWanted(solverscope::EventRef ref);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void arrange();
    void redraw();
    void scrollTo(Strip strip);
    [[nodiscard]] Scrolling scrolling() const;

    Timeline m_timeline;
    TimelineLayout m_layout;
    TimelineRuler* m_ruler;
    std::optional<EventRef> m_hovered;
    std::optional<RowRef> m_currentRow;
    std::vector<TimeSlice> m_earlierViews;
    LabelCache m_labels;
    QImage m_frame; ///< The traces without the marks, which change far more often.
    bool m_frameIsStale = true;
    std::unique_ptr<QObject> m_input; ///< Goes first, so that it never sees half a view.
};

} // namespace solverscope
