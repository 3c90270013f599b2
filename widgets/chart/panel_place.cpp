#include "widgets/chart/panel_place.hpp"

#include <QLineF>
#include <QPolygonF>

#include <algorithm>

namespace solverscope {
namespace {

constexpr double kPointerReach = 14;

MarkHit nearestPoint(const PanelPlace& place, QPoint pixel) {
    MarkHit hit{&place};
    double nearest = kPointerReach;
    for (const ChartMark& mark : place.panel->marks) {
        for (const ChartPoint& point : mark.points) {
            // A line passes through its markers, which would otherwise be hard to hit.
            const double distance = QLineF(place.pixelOf(point), pixel).length() -
                                    (point.kind == PointKind::Line ? 0 : 3);
            if (distance <= nearest) {
                nearest = distance;
                hit = {&place, &mark, &point};
            }
        }
    }
    return hit;
}

} // namespace

QRect PanelPlace::row(qsizetype index) const {
    const int height = lanes.height() / static_cast<int>(group->rows.size());
    return {lanes.x(), lanes.y() + static_cast<int>(index) * height, lanes.width(), height};
}

QRect PanelPlace::lane(const ChartMark& mark) const {
    if (!chart->vertical) {
        const QRect all =
            row(group->rows.indexOf(mark.row)).adjusted(0, kLanePadding, 0, -kLanePadding);
        const int height = all.height() / static_cast<int>(group->lanes.size());
        const auto index = static_cast<int>(group->lanes.indexOf(mark.lane()));
        return {all.x(), all.y() + index * height, all.width(), height};
    }
    if (!mark.plotted()) {
        const auto above = std::count_if(panel->marks.data(), &mark,
                                         [](const ChartMark& other) { return !other.plotted(); });
        return {strips.x(), strips.y() + static_cast<int>(above) * kStripHeight, strips.width(),
                kStripHeight};
    }
    QPolygonF pixels;
    for (const ChartPoint& point : mark.points) {
        pixels << pixelOf(point);
    }
    return (pixels.boundingRect().adjusted(-7, -7, 7, 7) & QRectF(plot)).toRect();
}

QPointF PanelPlace::pixelOf(const ChartPoint& point) const {
    return {plot.x() + plot.width() * fractionAlong(chart->scale, panel->axis, point.x),
            plot.y() + plot.height() *
                           (1 - fractionAlong(chart->vertical->scale, panel->vertical, point.y))};
}

QString shownLabel(const ChartPanel& panel, const ChartMark& mark) {
    const double value = mark.value.value_or(panel.axis.low);
    const char* sign = value > panel.axis.high ? "» " : value < panel.axis.low ? "« " : "";
    return sign + mark.tag() + mark.label;
}

TextStyle labelStyle(const ChartMark& mark) {
    return mark.state == MarkState::Loss ? TextStyle::SmallBold : TextStyle::Small;
}

MarkHit markAt(std::span<const PanelPlace> panels, QPoint pixel) {
    for (const PanelPlace& place : panels) {
        if (!place.lanes.contains(pixel) && !place.strips.contains(pixel)) {
            continue;
        }
        if (place.chart->vertical && place.plot.contains(pixel)) {
            return nearestPoint(place, pixel);
        }
        const auto& marks = place.panel->marks;
        const auto found = std::ranges::find_if(
            marks, [&](const ChartMark& mark) { return place.lane(mark).contains(pixel); });
        return {&place, found == marks.end() ? nullptr : &*found};
    }
    return {};
}

QString hoverText(const MarkHit& hit) {
    if (hit.mark == nullptr) {
        return {};
    }
    QStringList lines = hit.mark->details.split('\n');
    if (hit.point != nullptr && *hit.point->what != '\0') {
        const Chart& chart = *hit.place->chart;
        lines.insert(1, QString("%1: %2, at %3 %4")
                            .arg(hit.point->what,
                                 toQt(displayText(hit.point->y, chart.vertical->notation)),
                                 chart.axisLabel.section(',', 0, 0),
                                 toQt(displayText(hit.point->x, Notation::Count))));
    }
    return lines.join('\n');
}

} // namespace solverscope
