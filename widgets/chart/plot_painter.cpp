#include "widgets/chart/plot_painter.hpp"

#include "widgets/chart/axis_ticks.hpp"
#include "widgets/style/candidate_style.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace solverscope {
namespace {

/// Around the axis, for tick labels that reach past its ends.
constexpr int kTickRoom = 90;
/// Before zero, for a marker that sits on it.
constexpr int kMarkerRoom = 8;
constexpr double kThickestBar = 28;

/// The vertical axis counts pixels from the top of the plot.
double laneCentre(const PanelPlace& place, const ChartMark& mark) {
    return QRectF(place.lane(mark)).center().y() - place.plot.y();
}

void setUpAxis(QCPAxis& axis, AxisScale scale, AxisRange range, int pixels, const Theme& theme,
               bool wholeTicks = false) {
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const AxisTick& tick : axisTicks(scale, range, pixels, axis.orientation())) {
        if (!wholeTicks || std::abs(tick.value - std::round(tick.value)) < 1e-6) {
            ticker->addTick(tick.value, tick.label);
        }
    }
    axis.setScaleType(isLogarithmic(scale) ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setRange(range.low, range.high);
    axis.setTicker(ticker);
    axis.setNumberFormat(theme.plainPowers ? "g" : "gb");
    axis.setTickLength(0, 3);
    axis.setTickLabelPadding(2);
    axis.setTickLabelFont(figureFont(TextStyle::Small));
    axis.setTickLabelColor(theme.muted);
    axis.setBasePen(QPen(theme.border));
    axis.setTickPen(QPen(theme.border));
    axis.grid()->setPen(QPen(theme.grid));
    axis.grid()->setZeroLinePen(QPen(theme.border));
}

/// QCustomPlot is a widget. Another thread waits while the application's own does the work.
void onWidgetThread(const std::function<void()>& work) {
    QMetaObject::invokeMethod(QCoreApplication::instance(), work,
                              QThread::currentThread() == QCoreApplication::instance()->thread()
                                  ? Qt::DirectConnection
                                  : Qt::BlockingQueuedConnection);
}

} // namespace

PlotPainter::PlotPainter(QPaintDevice& device, const Theme& theme)
    : m_theme(theme), m_painter(std::make_unique<QCPPainter>(&device)) {
    m_painter->setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
}

// A PDF embeds its fonts when the painting ends, and some of them belong to the widgets' thread.
PlotPainter::~PlotPainter() {
    if (m_plot) {
        onWidgetThread([this] {
            m_plot.reset();
            m_painter.reset();
        });
    }
}

QPainter& PlotPainter::painter() const {
    return *m_painter;
}

void PlotPainter::drawPanel(const PanelPlace& place) {
    onWidgetThread([&] { plotPanel(place); });
}

void PlotPainter::plotPanel(const PanelPlace& place) {
    if (!m_plot) {
        m_plot = std::make_unique<QCustomPlot>();
        m_plot->setBackground(QBrush(Qt::NoBrush));
        m_plot->setAutoAddPlottableToLegend(false);
    }
    m_plot->clearPlottables();
    m_plot->clearItems();
    const bool lanes = !place.chart->vertical;
    const bool ratio = place.chart->scale == AxisScale::Ratio;
    const bool bars = lanes && !ratio;
    setUpAxes(place, bars);
    if (ratio) {
        addParityLines(place.chart->budget);
    }
    for (const ChartMark& mark : place.panel->marks) {
        if (lanes && mark.value) {
            addMark(place, mark, ratio);
            addLabel(place, mark, ratio);
        }
    }
    const QRect viewport = place.lanes.adjusted(-kTickRoom, -kTickRoom, kTickRoom, kTickRoom);
    m_plot->axisRect()->setAutoMargins(QCP::msNone);
    const QRect& axis = bars ? place.lanes : place.plot;
    m_plot->axisRect()->setMargins(
        {kTickRoom, kTickRoom, viewport.right() - axis.right(), kTickRoom});
    m_painter->save();
    // QCustomPlot draws its axis rectangle one pixel too high.
    m_painter->translate(viewport.x(), viewport.y() + 1);
    m_plot->toPainter(m_painter.get(), viewport.width(), viewport.height());
    m_painter->restore();
}

void PlotPainter::setUpAxes(const PanelPlace& place, bool bars) {
    const AxisRange range = place.panel->axis;
    const int pixels = place.plot.width() - (bars ? kMarkerRoom : 0);
    setUpAxis(*m_plot->xAxis, place.chart->scale, range, pixels, m_theme, place.chart->wholeTicks);
    if (bars) {
        // The axis runs on behind the labels, so that the marker of the longest bar is not cut.
        const double perPixel = range.high / pixels;
        m_plot->xAxis->setRange(-kMarkerRoom * perPixel,
                                (place.lanes.width() - kMarkerRoom) * perPixel);
    }
    const auto& vertical = place.chart->vertical;
    QCPAxis& y = *m_plot->yAxis;
    y.setVisible(vertical.has_value());
    y.setRangeReversed(!vertical);
    if (vertical) {
        setUpAxis(y, vertical->scale, place.panel->vertical, place.plot.height(), m_theme);
    } else {
        y.setScaleType(QCPAxis::stLinear);
        y.setRange(0, place.plot.height());
    }
}

void PlotPainter::addParityLines(std::optional<double> budget) {
    const double height = m_plot->yAxis->range().upper;
    const double end = m_plot->xAxis->range().upper;
    auto* losses = new QCPItemRect(m_plot.get());
    losses->setLayer("background");
    losses->topLeft->setCoords(std::min(end, budget.value_or(1)), 0);
    losses->bottomRight->setCoords(end, height);
    losses->setPen(Qt::NoPen);
    losses->setBrush(withAlpha(m_theme.danger, 20));

    const auto addLine = [&](double x, const QPen& pen) {
        auto* line = new QCPItemLine(m_plot.get());
        line->setAntialiased(false);
        line->start->setCoords(x, 0);
        line->end->setCoords(x, height);
        line->setPen(pen);
    };
    addLine(1, QPen(m_theme.muted));
    if (budget) {
        addLine(*budget, QPen(m_theme.danger, 1, Qt::DashLine));
    }
}

void PlotPainter::addMark(const PanelPlace& place, const ChartMark& mark, bool ratio) {
    const CandidateStyle style = candidateStyle(mark.candidate, m_theme, place.chart->colours);
    const bool doubtful = mark.state == MarkState::Doubtful;
    const double y = laneCentre(place, mark);
    const double value = *mark.value;
    // Zoomed bars stop short of their labels.
    const double limit = ratio ? std::numeric_limits<double>::max() : place.panel->axis.high;

    if (!place.chart->budget) {
        auto* bar = new QCPBars(m_plot->yAxis, m_plot->xAxis);
        const double base = ratio ? 1 : 0;
        bar->setBaseValue(base);
        bar->addData(y, std::min(value, limit) - base);
        bar->setWidth(ratio ? 3 : std::min(place.lane(mark).height() * 0.6, kThickestBar));
        bar->setPen(doubtful ? QPen(style.colour, 1, Qt::DashLine) : QPen(Qt::NoPen));
        bar->setBrush(doubtful ? QBrush()
                               : QBrush(withAlpha(style.colour, mark.folder > 1 ? 40 : 85)));
    }
    if (value > limit) {
        return;
    }
    auto* point = new QCPGraph(m_plot->yAxis, m_plot->xAxis);
    point->addData(y, value);
    point->setLineStyle(QCPGraph::lsNone);
    // At size 6, QCustomPlot leaves a custom shape unscaled.
    point->setScatterStyle(QCPScatterStyle(style.shape, QPen(style.colour, 1.2), style.fill, 6));

    if (mark.range) {
        auto* whisker = new QCPErrorBars(m_plot->yAxis, m_plot->xAxis);
        whisker->setDataPlottable(point);
        whisker->addData(value - mark.range->first, std::min(mark.range->second, limit) - value);
        whisker->setPen(place.chart->budget ? QPen(style.colour, 2) : QPen(m_theme.text));
        whisker->setSymbolGap(0);
        whisker->setWhiskerWidth(6);
        point->setLayer("axes");
    }
}

void PlotPainter::addLabel(const PanelPlace& place, const ChartMark& mark, bool ratio) {
    // Ratios stand in a column, clear of the line at 1; the others follow their bars.
    const double high = place.panel->axis.high;
    const double end = std::min(high, mark.range ? mark.range->second : *mark.value);
    auto* label = new QCPItemText(m_plot.get());
    label->setClipToAxisRect(false);
    label->position->setCoords(ratio ? high : end, laneCentre(place, mark));
    label->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    label->setPadding({ratio ? 6 : 9, 0, 0, 0});
    label->setText(shownLabel(*place.panel, mark));
    label->setFont(figureFont(labelStyle(mark)));
    const bool open = place.chart->budget && mark.state == MarkState::Doubtful;
    label->setColor(mark.state == MarkState::Result ? m_theme.text
                    : open                          ? m_theme.muted
                                                    : m_theme.danger);
}

} // namespace solverscope
