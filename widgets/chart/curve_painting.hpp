#pragma once

#include "widgets/chart/chart_layout.hpp"
#include "widgets/style/theme.hpp"

class QPainter;

namespace solverscope {

/// The guides, lines and points of a panel of curves, and the label of its vertical axis.
void paintCurves(QPainter& painter, const PanelPlace& place, const Theme& theme);

/// A broad stroke along a mark's points.
void paintHalo(QPainter& painter, const PanelPlace& place, const ChartMark& mark,
               const QColor& colour);

} // namespace solverscope
