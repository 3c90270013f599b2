#pragma once

#include "widgets/chart/chart.hpp"
#include "widgets/style/text.hpp"

#include <span>

namespace solverscope {

/// Above and below the lanes of a row.
inline constexpr int kLanePadding = 3;
/// The height of the lane that a mark without points gets below a panel of curves.
inline constexpr int kStripHeight = 15;

/// Where one panel of a chart lies, and where its marks lie within it.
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
MarkHit markAt(std::span<const PanelPlace> panels, QPoint pixel);

/// The mark's details, and the point's values.
QString hoverText(const MarkHit& hit);

} // namespace solverscope
