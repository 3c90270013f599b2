#pragma once

#include "widgets/timeline/lane_painter.hpp"

namespace solverscope {

/// Paints the parts of a timeline on a widget, an image, an SVG or a PDF alike. The y of the layout
/// is that of the painter, and the rows' labels are left of the scale.
struct TimelinePainter {
    QPainter& painter;
    const Timeline& timeline;
    const TimelineLayout& layout;
    TimeScale scale;
    const Theme& theme;
    Scrolling scrolling; ///< Only paintMarked() applies it.

    /// The colours that occur, as far as they fit. Returns the height that all of them need.
    int paintLegend(const QRect& box) const; // NOLINT(modernize-use-nodiscard)
    void paintAxis(Strip strip) const;

    /// All that stays the same while the pointer moves and the selection changes.
    void paintTraces(Strip exposed, LabelCache& labels) const;

    /// The dragged range, with its length if the strip is the axis.
    void paintRange(Strip strip, bool withLength) const;

    /// What the range and its length cover of the axis. Empty if they are out of view.
    [[nodiscard]] QRect rangeBox(Strip axis) const;

    /// An outline around the event, and a line to all that it launched or that launched it.
    void paintMarked(EventRef ref, bool selected) const;
};

int legendHeight(const Timeline& timeline, const TimelineLayout& layout, int width);

/// The height of the axis.
inline int axisHeight(const TimelineLayout& layout) {
    return layout.line + 4;
}

} // namespace solverscope
