#pragma once

// Where the parts of a chart go. Painting, hovering and exporting share this geometry.

#include "widgets/chart/chart.hpp"
#include "widgets/style/text.hpp"

#include <QRect>

#include <vector>

namespace solverscope {

/// Above and below the lanes of a row.
inline constexpr int kLanePadding = 3;
/// The height of the lane that a mark without points gets below a panel of curves.
inline constexpr int kStripHeight = 15;

struct PanelPlace {
    const Chart* chart = nullptr;
    const ChartGroup* group = nullptr;
    const ChartPanel* panel = nullptr;
    QRect title;
    QRect lanes;     ///< The axis and the labels to the right of it.
    QRect plot;      ///< The axis alone.
    QRect rowLabels; ///< Empty unless the panel starts a line. Curves have their axis label here.
    QRect axisLabel; ///< Empty unless the panel is on its group's last line.
    QRect strips;    ///< Below curves.
    QRect bounds;    ///< All of these, and the tick labels.

    [[nodiscard]] QRect row(qsizetype index) const;
    /// Of one of the panel's marks; for a curve, the box around what can be seen of it.
    [[nodiscard]] QRect lane(const ChartMark& mark) const;
    [[nodiscard]] QPointF pixelOf(const ChartPoint& point) const;
};

struct HeadingPlace {
    QString text;
    QRect box;
};

/// Points into the chart that it was made from.
struct ChartLayout {
    std::vector<HeadingPlace> headings;
    std::vector<PanelPlace> panels;
    QSize size;
};

/// Wraps the panels at `width`. They grow to fill `height`, but never get too thin for their
/// labels, so the result may be taller.
ChartLayout layOutChart(const Chart& chart, int width, int height);

/// What is written beside a mark: its folder's tag, its label, and a sign if it is off the axis.
QString shownLabel(const ChartPanel& panel, const ChartMark& mark);
TextStyle labelStyle(const ChartMark& mark);

struct MarkHit {
    const PanelPlace* place = nullptr;
    const ChartMark* mark = nullptr;
    const ChartPoint* point = nullptr;

    bool operator==(const MarkHit&) const = default;
};

/// The panel under `pixel`, and there the mark whose lane holds it, or the nearest point if one is
/// near.
MarkHit markAt(const ChartLayout& layout, QPoint pixel);

/// The mark's details, and the point's values.
QString hoverText(const MarkHit& hit);

} // namespace solverscope
