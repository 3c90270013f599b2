#include "widgets/chart/chart_zoom.hpp"

namespace solverscope {

void ChartZoom::adopt(Chart& chart) {
    m_whole.clear();
    for (const ChartGroup& group : chart.groups) {
        for (const ChartPanel& panel : group.panels) {
            m_whole[panel.axisName] = {panel.axis, panel.vertical};
        }
    }
    std::erase_if(m_shown, [this](const auto& entry) { return !m_whole.contains(entry.first); });
    apply(chart);
}

void ChartZoom::show(Chart& chart, const QString& axisName, const QRectF& part) {
    const Ranges& whole = m_whole.at(axisName);
    auto& [x, y] = m_shown.try_emplace(axisName, whole).first->second;
    const bool bars = !chart.vertical && !isLogarithmic(chart.scale);
    const double left = bars ? 0 : part.left();
    x = partOf(chart.scale, x, left, left + part.width(), whole.first);
    if (chart.vertical) {
        y = partOf(chart.vertical->scale, y, part.top(), part.bottom(), whole.second);
    }
    if (Ranges(x, y) == whole) {
        m_shown.erase(axisName);
    }
    apply(chart);
}

void ChartZoom::reset(Chart& chart) {
    m_shown.clear();
    apply(chart);
}

void ChartZoom::apply(Chart& chart) const {
    for (ChartGroup& group : chart.groups) {
        for (ChartPanel& panel : group.panels) {
            const auto& ranges = m_shown.contains(panel.axisName) ? m_shown : m_whole;
            std::tie(panel.axis, panel.vertical) = ranges.at(panel.axisName);
        }
    }
}

} // namespace solverscope
