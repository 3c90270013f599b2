#pragma once

// What a plot shows, as plain values: small multiples of one of two kinds. In a chart of lanes,
// every mark has a lane to itself, so no two marks or labels can cover each other. In a chart of
// curves, a mark is a run of points between two axes.

#include "profiler/report/row_name.hpp"
#include "widgets/chart/axis.hpp"
#include "widgets/style/candidate_style.hpp"

#include <QStringList>

#include <optional>
#include <vector>

namespace solverscope {

enum class MarkState {
    Result,
    Loss,
    Doubtful, ///< It has a value, but something went wrong on the way to it.
    Failed,   ///< Without a value or points, it is drawn as its label alone.
    Missing,  ///< So is this.
};

enum class PointKind {
    Line,    ///< Joined to the mark's other points of this kind.
    Dot,     ///< The same, and dotted.
    Marker,  ///< The candidate's marker, with the mark's range as a whisker.
    Ring,    ///< A small ring.
    Restart, ///< A ring on a stem.
    Cross,
};

struct ChartPoint {
    double x = 0;
    double y = 0;
    PointKind kind = PointKind::Line;
    const char* what = ""; ///< Names y on hover; empty if the mark's details say it all.
};

struct ChartMark {
    QString row;
    QString candidate;
    MarkState state = MarkState::Result;
    /// Among curves, it is a level across the mark's points.
    std::optional<double> value;
    std::optional<std::pair<double, double>> range;
    QString label;
    QString details; ///< Plain text, shown on hover.
    std::vector<ChartPoint> points;
    std::vector<RowName> names; ///< The rows that it stands for.
    int folder = 0;             ///< From 1 where several are overlaid.
    QString letter;             ///< Of a trace, which is shown instead of that number.

    [[nodiscard]] bool plotted() const { return value || !points.empty(); }
    [[nodiscard]] QString tag() const {
        return !letter.isEmpty() ? letter + ": " : folder > 0 ? QString("[%1] ").arg(folder) : "";
    }
    [[nodiscard]] QString lane() const { return tag() + candidate; }
};

/// A dashed line across a panel of curves.
struct ChartGuide {
    Qt::Orientation orientation = Qt::Horizontal;
    double value = 0;
    QString label; ///< Written along a vertical guide.

    bool operator==(const ChartGuide&) const = default;
};

struct ChartPanel {
    QString title;
    AxisRange axis;
    std::vector<ChartMark> marks;
    AxisRange vertical;
    QString axisName; ///< Panels with the same name have the same ranges, and zoom together.
    std::vector<ChartGuide> guides;
};

/// Panels under one heading, with the same rows and lanes.
struct ChartGroup {
    QString heading;
    QStringList rows;
    QStringList lanes;
    std::vector<ChartPanel> panels;
};

/// What makes a chart one of curves.
struct VerticalAxis {
    QString label;
    AxisScale scale = AxisScale::Log;
    Notation notation = Notation::Significant;
    bool joinsMarks = false; ///< Whether a line runs through the markers of a lane.
    /// Whether each curve ends in its mark's label. Such a chart gets larger panels.
    bool labelsCurves = false;
};

struct Chart {
    QString title;
    QString axisLabel;
    AxisScale scale = AxisScale::Amount;
    std::vector<ChartGroup> groups;
    QStringList keys; ///< What the legend says after the candidates.
    QString caption;
    QStringList notes;
    QString whenEmpty; ///< Why there are no groups.
    std::optional<VerticalAxis> vertical;
    /// On a ratio axis, a second line, from which the shading starts.
    std::optional<double> budget;
    QStringList candidates;       ///< In the legend.
    QStringList hiddenCandidates; ///< Those of them that are struck out there.
    ColourChoices colours;
    bool wholeTicks = false; ///< Whether the horizontal axis leaves out ticks such as 1.5.
};

} // namespace solverscope
