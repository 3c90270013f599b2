#pragma once

#include "widgets/timeline/timeline_painter.hpp"

#include <QImage>
#include <QWidget>

namespace solverscope {

/// What stays above the traces while they scroll: the legend, an overview of their whole length
/// with a frame around the view, and the time axis. Dragging in the overview moves the view.
class TimelineRuler : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive it.
    TimelineRuler(const Timeline& timeline, const TimelineLayout& layout, QWidget* parent);

    /// After a change of anything but the view, the range or the selection. It will be this wide.
    void invalidate(int width);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] Strip overviewStrip() const;

signals:
    void viewWanted(solverscope::TimeSlice view);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] TimeScale scaleOf(TimeSlice view) const;
    void paintBackdrop();

    const Timeline& m_timeline;
    const TimelineLayout& m_layout;
    QImage m_backdrop;         ///< The legend and the overview.
    std::int64_t m_gripNs = 0; ///< From the start of the view to the pointer that drags it.
    int m_legendHeight = 0;
    bool m_dragging = false;
};

/// An image of the widget's size and sharpness, in the colour of its theme's surface.
void blankLike(QImage& image, const QWidget& widget);

/// Whether the image still has the widget's size and sharpness.
bool fitsWidget(const QImage& image, const QWidget& widget);

} // namespace solverscope
