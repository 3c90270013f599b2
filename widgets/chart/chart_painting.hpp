#pragma once

#include "widgets/chart/chart_layout.hpp"
#include "widgets/chart/plot_painter.hpp"

namespace solverscope {

/// Paints the headings and the panels that touch `exposed`.
void paintChart(PlotPainter& plots, const ChartLayout& layout, const QRect& exposed);

/// Lays a translucent colour over a mark.
void paintHighlight(QPainter& painter, const PanelPlace& place, const ChartMark& mark,
                    const QColor& colour);

/// A caption with its notes below it, one a line.
QString smallPrint(const QString& caption, const QStringList& notes);

} // namespace solverscope
