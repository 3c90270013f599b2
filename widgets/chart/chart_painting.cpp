#include "widgets/chart/chart_painting.hpp"

#include "widgets/chart/curve_painting.hpp"
#include "widgets/style/candidate_style.hpp"

#include <QPainter>

namespace solverscope {
namespace {

void paintRows(QPainter& painter, const PanelPlace& place, const Theme& theme) {
    for (qsizetype i = 0; i < place.group->rows.size(); ++i) {
        const QRect row = place.row(i);
        if (i % 2 == 0) {
            painter.fillRect(row, theme.stripe);
        }
        if (!place.rowLabels.isEmpty()) {
            drawLabel(painter,
                      {place.rowLabels.x(), row.y(), place.rowLabels.width(), row.height()},
                      place.group->rows[i], TextStyle::Body, theme.text, Qt::AlignRight);
        }
    }
}

/// Words on a strip that hides the axis, so that the marker cannot be read against it.
void paintValueless(QPainter& painter, const QRect& lane, const ChartMark& mark,
                    const Theme& theme) {
    const bool failed = mark.state == MarkState::Failed;
    painter.fillRect(lane.adjusted(0, 1, 0, -1), failed ? theme.wash : theme.grid);
    CandidateStyle style = candidateStyle(mark.candidate, theme);
    style.colour = theme.muted;
    style.fill = Qt::transparent;
    drawMarker(painter, {lane.x() + 8.0, QRectF(lane).center().y()}, style);
    drawLabel(painter, lane.adjusted(kMarkerWidth, 0, 0, 0), mark.tag() + mark.label,
              TextStyle::Small, failed ? theme.danger : theme.muted);
}

} // namespace

void paintChart(PlotPainter& plots, const ChartLayout& layout, const QRect& exposed) {
    QPainter& painter = plots.painter();
    const Theme& theme = plots.theme();
    for (const HeadingPlace& heading : layout.headings) {
        if (heading.box.intersects(exposed)) {
            drawWrapped(painter, heading.box.translated(0, 3), heading.text, TextStyle::Heading,
                        theme.text);
        }
    }
    for (const PanelPlace& place : layout.panels) {
        if (!place.bounds.intersects(exposed)) {
            continue;
        }
        drawWrapped(painter, place.title.translated(0, 1), place.panel->title, TextStyle::Body,
                    theme.text);
        paintRows(painter, place, theme);
        plots.drawPanel(place);
        if (place.chart->vertical) {
            paintCurves(painter, place, theme);
        }
        for (const ChartMark& mark : place.panel->marks) {
            if (!mark.plotted()) {
                paintValueless(painter, place.lane(mark), mark, theme);
            }
        }
        if (!place.axisLabel.isEmpty()) {
            drawLabel(painter, place.axisLabel, place.chart->axisLabel, TextStyle::Small,
                      theme.muted, Qt::AlignHCenter);
        }
    }
}

void paintHighlight(QPainter& painter, const PanelPlace& place, const ChartMark& mark,
                    const QColor& colour) {
    if (mark.points.empty()) {
        painter.fillRect(place.lane(mark), colour);
    } else {
        paintHalo(painter, place, mark, colour);
    }
}

QString smallPrint(const QString& caption, const QStringList& notes) {
    return (QStringList(caption) + notes).join('\n');
}

} // namespace solverscope
