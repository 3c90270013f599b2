#include "widgets/chart/chart_layout.hpp"

#include "widgets/chart/axis_ticks.hpp"

#include <algorithm>
#include <ranges>

namespace solverscope {
namespace {

constexpr int kThinnestLane = 14;
constexpr int kThickestLane = 120;
constexpr int kTickLabelHeight = 22;
constexpr int kAxisLabelHeight = 14;
constexpr int kPanelGap = 14;
constexpr int kGroupGap = 8;
constexpr int kWidestPanelTitle = 620;
constexpr int kWidestRowLabel = 240;
constexpr int kVerticalLabelWidth = 26;
/// Curves are as high as this many lanes.
constexpr int kLanesOfCurves = 10;
constexpr int kLanesOfLabelledCurves = 18;

/// The horizontal measures, which all groups share so that their panels line up.
struct Columns {
    int rowLabelWidth = 0;
    int tickLabelWidth = 0; ///< Before each panel of curves.
    int markLabelWidth = 0;
    int panelWidth = 0; ///< With the gap after it.
    int panelsAcross = 1;
    int groupsAcross = 1;

    [[nodiscard]] int groupWidth() const { return rowLabelWidth + panelsAcross * panelWidth; }
};

/// How many of `count` things to put on a line of at most `room`, for lines of even length.
int evenlyAcross(int count, int room) {
    const int lines = (count - 1) / std::max(room, 1) + 1;
    return (count - 1) / lines + 1;
}

bool hasLabelledCurves(const Chart& chart) {
    return chart.vertical && chart.vertical->labelsCurves;
}

int curvesHeight(const Chart& chart, int laneHeight) {
    return (hasLabelledCurves(chart) ? kLanesOfLabelledCurves : kLanesOfCurves) * laneHeight;
}

int tickLabelWidth(const Chart& chart, const ChartPanel& panel) {
    int width = 0;
    for (const int lane : {kThinnestLane, kThickestLane}) {
        for (const AxisTick& tick : axisTicks(chart.vertical->scale, panel.vertical,
                                              curvesHeight(chart, lane), Qt::Vertical)) {
            width = std::max(width, textWidth(tick.label, TextStyle::Small) + 7);
        }
    }
    return width;
}

void measurePanel(Columns& columns, const Chart& chart, const ChartPanel& panel) {
    if (chart.vertical) {
        columns.rowLabelWidth = kVerticalLabelWidth;
        // The last tick's label needs some room too.
        columns.markLabelWidth = std::max(columns.markLabelWidth, 10);
        for (const ChartMark& mark : panel.marks) {
            if (hasLabelledCurves(chart) && mark.plotted()) {
                const int needed = textWidth(mark.tag() + mark.label, TextStyle::Small) + 8;
                columns.markLabelWidth =
                    std::max(columns.markLabelWidth, std::min(needed, kWidestRowLabel));
            }
        }
        columns.tickLabelWidth = std::max(columns.tickLabelWidth, tickLabelWidth(chart, panel));
        return;
    }
    for (const ChartMark& mark : panel.marks) {
        const int needed =
            mark.value ? textWidth(shownLabel(panel, mark), labelStyle(mark)) + 12 : 0;
        columns.markLabelWidth = std::max(columns.markLabelWidth, needed);
    }
}

Columns measureColumns(const Chart& chart, int width, bool groupsSideBySide) {
    Columns columns;
    int panels = 1;
    int titleWidth = 0;
    int headingWidth = 0;
    for (const ChartGroup& group : chart.groups) {
        panels = std::max(panels, static_cast<int>(group.panels.size()));
        headingWidth = std::max(headingWidth, textWidth(group.heading, TextStyle::Heading));
        for (const QString& row : group.rows) {
            const int needed = std::min(textWidth(row, TextStyle::Body), kWidestRowLabel) + 10;
            columns.rowLabelWidth = std::max(columns.rowLabelWidth, needed);
        }
        for (const ChartPanel& panel : group.panels) {
            titleWidth = std::max(titleWidth, textWidth(panel.title, TextStyle::Body));
            measurePanel(columns, chart, panel);
        }
    }
    // In a narrow figure, the labels leave the plot its share.
    columns.rowLabelWidth = std::min(columns.rowLabelWidth, width * 2 / 5);
    if (chart.vertical) {
        columns.markLabelWidth = std::min(columns.markLabelWidth, width / 3);
    }
    const int narrowestPlot = chart.scale == AxisScale::Count ? 60 : 160;
    const int narrowest =
        std::max((chart.vertical ? 240 : narrowestPlot) + columns.markLabelWidth,
                 std::min(titleWidth + (chart.vertical ? 70 : 0), kWidestPanelTitle)) +
        kPanelGap;
    const int room = width + kPanelGap;
    columns.panelsAcross = evenlyAcross(panels, (room - columns.rowLabelWidth) / narrowest);
    const int narrowestGroup =
        std::max(columns.rowLabelWidth + panels * narrowest, headingWidth + kPanelGap);
    if (groupsSideBySide) {
        columns.groupsAcross =
            evenlyAcross(std::max(static_cast<int>(chart.groups.size()), 1), room / narrowestGroup);
    }
    columns.panelWidth =
        std::max((room / columns.groupsAcross - columns.rowLabelWidth) / columns.panelsAcross,
                 columns.markLabelWidth + 4 * kPanelGap);
    return columns;
}

int stripsHeight(const ChartGroup& group) {
    std::ptrdiff_t most = 0;
    for (const ChartPanel& panel : group.panels) {
        most = std::max(most, std::ranges::count(panel.marks, false, &ChartMark::plotted));
    }
    return static_cast<int>(most) * kStripHeight;
}

/// Returns the y below the group.
int placeGroup(ChartLayout& layout, const Chart& chart, const ChartGroup& group,
               const Columns& columns, QPoint origin, int laneHeight) {
    const int headingWidth = layout.size.width() / columns.groupsAcross;
    const int headingHeight = wrappedHeight(group.heading, TextStyle::Heading, headingWidth) + 5;
    layout.headings.push_back({group.heading, QRect(origin, QSize(headingWidth, headingHeight))});
    const int titleWidth = columns.panelWidth - columns.tickLabelWidth - kPanelGap;
    int titleHeight = 0;
    for (const ChartPanel& panel : group.panels) {
        titleHeight =
            std::max(titleHeight, wrappedHeight(panel.title, TextStyle::Body, titleWidth) + 1);
    }
    const auto height = static_cast<int>(
        chart.vertical
            ? curvesHeight(chart, laneHeight)
            : group.rows.size() * (group.lanes.size() * laneHeight + 2LL * kLanePadding));
    const int strips = chart.vertical ? stripsHeight(group) : 0;
    const auto count = static_cast<int>(group.panels.size());
    int bottom = origin.y() + headingHeight;
    int top = bottom;
    for (int i = 0; i < count; ++i) {
        const int column = i % columns.panelsAcross;
        top = column == 0 ? bottom : top;
        PanelPlace place{&chart, &group, &group.panels[i]};
        const int left = origin.x() + columns.rowLabelWidth + column * columns.panelWidth;
        place.title = QRect(left + columns.tickLabelWidth, top, titleWidth, titleHeight);
        place.lanes = QRect(place.title.x(), top + titleHeight, titleWidth, height);
        place.plot = place.lanes.adjusted(0, 0, -columns.markLabelWidth, 0);
        bottom = place.lanes.y() + height + kTickLabelHeight;
        if (column == 0) {
            place.rowLabels = QRect(origin.x(), place.lanes.y(), columns.rowLabelWidth - 8, height);
        }
        if (!chart.axisLabel.isEmpty() && i - column + columns.panelsAcross >= count) {
            place.axisLabel =
                QRect(place.plot.x(), bottom - 3, place.plot.width(), kAxisLabelHeight);
            bottom = place.axisLabel.y() + kAxisLabelHeight;
        }
        place.strips = QRect(place.plot.x(), bottom, place.plot.width(), strips);
        bottom += strips;
        place.bounds = QRect(left - kPanelGap, top, columns.panelWidth + kPanelGap, bottom - top) |
                       place.rowLabels;
        layout.panels.push_back(place);
    }
    return bottom;
}

ChartLayout placeGroups(const Chart& chart, const Columns& columns, int width, int laneHeight) {
    ChartLayout layout{.size = {width, 0}};
    int top = 0;
    int place = 0;
    for (const ChartGroup& group : chart.groups) {
        const int column = place++ % columns.groupsAcross;
        top = column == 0 && place > 1 ? layout.size.height() + kGroupGap : top;
        const QPoint origin(column * columns.groupWidth(), top);
        const int bottom = placeGroup(layout, chart, group, columns, origin, laneHeight);
        layout.size.setHeight(std::max(layout.size.height(), bottom));
    }
    return layout;
}

ChartLayout fillHeight(const Chart& chart, const Columns& columns, int width, int height) {
    const auto thicker = std::views::iota(kThinnestLane + 1, kThickestLane + 1);
    const auto tooThick = std::ranges::partition_point(thicker, [&](int laneHeight) {
        return placeGroups(chart, columns, width, laneHeight).size.height() <= height;
    });
    return placeGroups(chart, columns, width,
                       kThinnestLane + static_cast<int>(tooThick - thicker.begin()));
}

} // namespace

ChartLayout layOutChart(const Chart& chart, int width, int height) {
    ChartLayout layout = fillHeight(chart, measureColumns(chart, width, true), width, height);
    if (layout.size.height() < height * 3 / 4) {
        ChartLayout stacked = fillHeight(chart, measureColumns(chart, width, false), width, height);
        if (stacked.size.height() <= height) {
            return stacked;
        }
    }
    return layout;
}

} // namespace solverscope
