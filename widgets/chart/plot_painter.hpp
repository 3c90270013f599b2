#pragma once

#include "widgets/chart/chart_layout.hpp"
#include "widgets/style/theme.hpp"

#include <memory>

class QCPPainter;
class QCustomPlot;
class QPaintDevice;

namespace solverscope {

/// Paints on a widget, an image, an SVG or a PDF alike. One hidden QCustomPlot draws each panel in
/// turn, so a chart of hundreds of panels costs only those that can be seen.
class PlotPainter {
public:
    PlotPainter(QPaintDevice& device, const Theme& theme);
    ~PlotPainter();

    [[nodiscard]] QPainter& painter() const;
    [[nodiscard]] const Theme& theme() const { return m_theme; }

    /// The axes of one panel, and in lanes the marks that have a value. On another thread than
    /// the application's, it needs that one to process its events.
    void drawPanel(const PanelPlace& place);

private:
    void plotPanel(const PanelPlace& place);
    void setUpAxes(const PanelPlace& place, bool bars);
    void addParityLines(std::optional<double> budget);
    void addMark(const PanelPlace& place, const ChartMark& mark, bool ratio);
    void addLabel(const PanelPlace& place, const ChartMark& mark, bool ratio);

    Theme m_theme;
    std::unique_ptr<QCPPainter> m_painter;
    std::unique_ptr<QCustomPlot> m_plot;
};

} // namespace solverscope
