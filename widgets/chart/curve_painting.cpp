#include "widgets/chart/curve_painting.hpp"

#include "widgets/style/candidate_style.hpp"

#include <QPainter>

#include <algorithm>
#include <array>
#include <map>

namespace solverscope {
namespace {

/// Cut by arithmetic, since Qt's SVG writer ignores a clip, and so that a deep zoom costs no more
/// than the whole.
void drawWithin(QPainter& painter, const QRectF& box, const QPolygonF& line) {
    QPolygonF run;
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QLineF step(line[i - 1], line[i]);
        double from = 0;
        double to = 1;
        for (const auto& [pace, room] : {std::pair{-step.dx(), step.x1() - box.left()},
                                         {step.dx(), box.right() - step.x1()},
                                         {-step.dy(), step.y1() - box.top()},
                                         {step.dy(), box.bottom() - step.y1()}}) {
            from = pace < 0 ? std::max(from, room / pace) : from;
            to = pace > 0 ? std::min(to, room / pace) : pace == 0 && room < 0 ? -1 : to;
        }
        if (from <= to) {
            if (run.isEmpty()) {
                run << step.pointAt(from);
            }
            run << step.pointAt(to);
        }
        // Qt's time to stroke a line grows faster than its length.
        const bool ends = from > to || to < 1 || i + 1 == line.size() || run.size() > 200;
        if (ends && !run.isEmpty()) {
            painter.drawPolyline(run);
            run.clear();
        }
    }
}

QPolygonF lineOf(const PanelPlace& place, const ChartMark& mark) {
    QPolygonF line;
    for (const ChartPoint& point : mark.points) {
        if (point.kind == PointKind::Line || point.kind == PointKind::Dot) {
            line << place.pixelOf(point);
        }
    }
    return line;
}

bool inSight(const PanelPlace& place, QPointF pixel) {
    return QRectF(place.plot).adjusted(-1, -1, 1, 1).contains(pixel);
}

QPen curvePen(const Chart& chart, const ChartMark& mark, const Theme& theme) {
    constexpr std::array kStyles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    return {candidateStyle(mark.candidate, theme, chart.colours).colour,
            chart.vertical->labelsCurves ? 2 : 1.4,
            kStyles[std::max(mark.folder - 1, 0) % kStyles.size()], Qt::FlatCap, Qt::RoundJoin};
}

void paintPoint(QPainter& painter, const PanelPlace& place, const ChartMark& mark,
                const ChartPoint& point, const Theme& theme) {
    const QPointF at = place.pixelOf(point);
    if (point.kind == PointKind::Line || !inSight(place, at)) {
        return;
    }
    const CandidateStyle style = candidateStyle(mark.candidate, theme, place.chart->colours);
    painter.setPen(QPen(style.colour, 1.2));
    painter.setBrush(point.kind == PointKind::Dot ? style.colour : theme.surface);
    if (point.kind == PointKind::Cross) {
        painter.setPen(QPen(theme.danger, 1.6));
        painter.drawLine(at + QPointF(-4, -4), at + QPointF(4, 4));
        painter.drawLine(at + QPointF(-4, 4), at + QPointF(4, -4));
    } else if (point.kind == PointKind::Marker) {
        if (mark.range) {
            painter.setPen(QPen(theme.text));
            drawWithin(painter, place.plot,
                       {place.pixelOf({point.x, mark.range->first}),
                        place.pixelOf({point.x, mark.range->second})});
        }
        drawMarker(painter, at, style);
    } else {
        if (point.kind == PointKind::Restart) {
            drawWithin(painter, place.plot, {at + QPointF(0, -9), at + QPointF(0, 9)});
        }
        const double radius = point.kind == PointKind::Dot ? 1.3 : 2.6;
        painter.drawEllipse(at, radius, radius);
    }
}

/// Whether one would hide the other for at least half of the shorter one's length.
bool coincide(const PanelPlace& place, const ChartMark& a, const ChartMark& b) {
    constexpr std::size_t kProbes = 16;
    const std::size_t shared = std::min(a.points.size(), b.points.size());
    std::size_t close = 0;
    for (std::size_t probe = 1; probe <= kProbes && shared > 2; ++probe) {
        const std::size_t i = (shared - 1) * probe / kProbes;
        close += QLineF(place.pixelOf(a.points[i]), place.pixelOf(b.points[i])).length() < 1.5;
    }
    return 2 * close >= kProbes;
}

/// Curves that coincide take turns, a dash each. Without colours, the others differ in their
/// dashes.
QPen visibleCurvePen(const PanelPlace& place, const ChartMark& mark, const Theme& theme) {
    constexpr double kDash = 4;
    QPen pen = curvePen(*place.chart, mark, theme);
    int before = 0;
    int others = 0;
    for (const ChartMark& other : place.panel->marks) {
        if (&other != &mark && coincide(place, mark, other)) {
            ++others;
            before += &other < &mark ? 1 : 0;
        }
    }
    if (others > 0) {
        pen.setWidthF(2);
        pen.setDashPattern({kDash, kDash * others});
        pen.setDashOffset(kDash * before);
    } else if (theme.grey && mark.folder <= 1) {
        pen.setStyle(static_cast<Qt::PenStyle>(
            Qt::SolidLine + place.chart->candidates.indexOf(mark.candidate) % Qt::DashDotDotLine));
    }
    return pen;
}

void paintLines(QPainter& painter, const PanelPlace& place, const Theme& theme) {
    std::map<QString, QPointF> previous;
    for (const ChartMark& mark : place.panel->marks) {
        if (mark.points.empty()) {
            continue;
        }
        QPolygonF line = lineOf(place, mark);
        const ChartPoint& first = mark.points.front();
        if (place.chart->vertical->joinsMarks) {
            const QPointF at = place.pixelOf(first);
            line = {previous.try_emplace(mark.lane(), at).first->second, at};
            previous[mark.lane()] = at;
        }
        painter.setPen(visibleCurvePen(place, mark, theme));
        drawWithin(painter, place.plot, line);
        if (mark.value) {
            painter.setPen(QPen(theme.text));
            drawWithin(painter, place.plot,
                       {place.pixelOf({first.x, *mark.value}),
                        place.pixelOf({mark.points.back().x, *mark.value})});
        }
    }
}

void paintGuides(QPainter& painter, const PanelPlace& place, const Theme& theme) {
    const QRectF box = place.plot;
    painter.setPen(QPen(theme.muted, 1, Qt::DashLine));
    for (const ChartGuide& guide : place.panel->guides) {
        const QPointF at = place.pixelOf({guide.value, guide.value});
        drawWithin(painter, box,
                   guide.orientation == Qt::Horizontal
                       ? QPolygonF() << QPointF(box.left(), at.y()) << QPointF(box.right(), at.y())
                       : QPolygonF()
                             << QPointF(at.x(), box.top()) << QPointF(at.x(), box.bottom()));
    }
}

/// A label that would cover the one before it is left out.
void paintGuideLabels(QPainter& painter, const PanelPlace& place, const Theme& theme) {
    double free = place.plot.left();
    for (const ChartGuide& guide : place.panel->guides) {
        const double x = place.pixelOf({guide.value, guide.value}).x();
        if (guide.label.isEmpty() || x < free || x + kStripHeight > place.plot.right()) {
            continue;
        }
        free = x + kStripHeight;
        painter.save();
        painter.translate(x + 2, place.plot.bottom());
        painter.rotate(-90);
        drawLabel(painter, {0, 0, place.plot.height() - 4, kStripHeight}, guide.label,
                  TextStyle::Small, theme.text, Qt::AlignRight);
        painter.restore();
    }
}

/// Each label stands where its curve leaves the plot, or as near as the others allow.
void paintCurveLabels(QPainter& painter, const PanelPlace& place, const Theme& theme) {
    constexpr int kLine = 13;
    std::multimap<int, const ChartMark*> byHeight;
    for (const ChartMark& mark : place.panel->marks) {
        std::optional<int> y;
        for (const QPointF& pixel : lineOf(place, mark)) {
            y = inSight(place, pixel) ? qRound(pixel.y()) : y;
        }
        if (y) {
            byHeight.emplace(*y, &mark);
        }
    }
    int free = place.plot.top() - kLine / 2;
    auto remaining = static_cast<int>(byHeight.size());
    for (const auto& [y, mark] : byHeight) {
        const int lowest = place.plot.bottom() - kLine * remaining--;
        const int top = std::max(free, std::min(y - kLine / 2, lowest));
        free = top + kLine;
        if (free <= place.plot.bottom()) {
            drawLabel(
                painter,
                {place.plot.right() + 6, top, place.lanes.right() - place.plot.right() - 6, kLine},
                mark->tag() + mark->label, TextStyle::Small,
                curvePen(*place.chart, *mark, theme).color());
        }
    }
}

} // namespace

void paintCurves(QPainter& painter, const PanelPlace& place, const Theme& theme) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintGuides(painter, place, theme);
    paintLines(painter, place, theme);
    for (const ChartMark& mark : place.panel->marks) {
        for (const ChartPoint& point : mark.points) {
            paintPoint(painter, place, mark, point, theme);
        }
    }
    paintGuideLabels(painter, place, theme);
    if (place.chart->vertical->labelsCurves) {
        paintCurveLabels(painter, place, theme);
    }
    if (const QRect& box = place.rowLabels; !box.isEmpty()) {
        painter.translate(box.bottomLeft());
        painter.rotate(-90);
        drawLabel(painter, {0, 0, box.height(), box.width()}, place.chart->vertical->label,
                  TextStyle::Small, theme.muted, Qt::AlignHCenter);
    }
    painter.restore();
}

void paintHalo(QPainter& painter, const PanelPlace& place, const ChartMark& mark,
               const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 8, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    drawWithin(painter, place.plot, lineOf(place, mark));
    if (const QPointF last = place.pixelOf(mark.points.back()); inSight(place, last)) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(last, 10, 10);
    }
    painter.restore();
}

} // namespace solverscope
