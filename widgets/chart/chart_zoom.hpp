#pragma once

#include "widgets/chart/chart.hpp"

#include <QRectF>

#include <map>

namespace solverscope {

/// The parts of a chart's axes that someone has zoomed to. It outlasts newer versions of the chart.
class ChartZoom {
public:
    /// Takes the chart's ranges as the whole, and narrows those that were zoomed.
    void adopt(Chart& chart);

    /// Shows `part` of the panels that have this axis; (0, 0, 1, 1) is what they show now, and y
    /// runs upwards. Bars keep their zero.
    void show(Chart& chart, const QString& axisName, const QRectF& part);
    void reset(Chart& chart);

    [[nodiscard]] bool zoomed() const { return !m_shown.empty(); }

private:
    using Ranges = std::pair<AxisRange, AxisRange>;

    void apply(Chart& chart) const;

    std::map<QString, Ranges> m_whole;
    std::map<QString, Ranges> m_shown;
};

} // namespace solverscope
