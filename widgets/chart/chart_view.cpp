#include "widgets/chart/chart_view.hpp"

#include "widgets/chart/chart_painting.hpp"

#include <QPaintEvent>
#include <QPainter>
#include <QScrollBar>

#include <algorithm>

namespace solverscope {
namespace {

constexpr int kViewMargin = 14;
constexpr QPoint kLegendOrigin(kViewMargin, 4);

} // namespace

ChartView::ChartView(QWidget* parent) : QAbstractScrollArea(parent) {
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(24);
    viewport()->setMouseTracking(true);
}

void ChartView::setChart(Chart chart) {
    if (chart.title != m_chart.title) {
        m_zoom = {};
        m_cursor = {};
        verticalScrollBar()->setValue(0);
    }
    m_chart = std::move(chart);
    m_zoom.adopt(m_chart);
    setAccessibleName(m_chart.title);
    setAccessibleDescription(m_chart.caption);
    arrange();
    emit zoomChanged();
}

void ChartView::setSelection(RowSet selection) {
    m_selection = std::move(selection);
    viewport()->update();
}

void ChartView::resetZoom() {
    m_zoom.reset(m_chart);
    arrange();
    emit zoomChanged();
}

QRect ChartView::laneOf(const ChartMark& mark) const {
    for (const PanelPlace& place : m_layout.panels) {
        for (const ChartMark& other : place.panel->marks) {
            if (&other == &mark) {
                return place.lane(mark).translated(origin());
            }
        }
    }
    return {};
}

QRect ChartView::legendEntryOf(const QString& candidate) const {
    const auto entry = std::ranges::find(m_legend.entries, candidate, &LegendEntry::text);
    return entry == m_legend.entries.end() ? QRect() : entry->box.translated(kLegendOrigin);
}

bool ChartView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        hover({});
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void ChartView::paintEvent(QPaintEvent* event) {
    const Theme& theme = currentTheme();
    PlotPainter plots(*viewport(), theme);
    QPainter& painter = plots.painter();
    painter.fillRect(event->rect(), theme.surface);

    painter.translate(origin());
    const QRect exposed = event->rect().translated(-origin());
    paintChart(plots, m_layout, exposed);
    drawWrapped(painter, m_smallPrint, smallPrint(m_chart.caption, m_chart.notes), TextStyle::Small,
                theme.muted);
    paintMarkings(painter, exposed);

    painter.resetTransform();
    painter.fillRect(0, 0, viewport()->width(), kLegendOrigin.y() + m_legend.height + 2,
                     theme.surface);
    painter.translate(kLegendOrigin);
    paintLegend(painter, m_legend, theme);
}

void ChartView::paintMarkings(QPainter& painter, const QRect& exposed) const {
    const Theme& theme = currentTheme();
    for (const PanelPlace& place : m_layout.panels) {
        if (!place.bounds.intersects(exposed)) {
            continue;
        }
        for (const ChartMark& mark : place.panel->marks) {
            const bool selected = isSelected(mark);
            if (selected || &mark == m_hovered.mark) {
                paintHighlight(painter, place, mark, withAlpha(theme.accent, selected ? 70 : 32));
            }
            if (selected && mark.points.empty()) {
                const QRect lane = place.lane(mark);
                painter.fillRect(lane.x() - 3, lane.y(), 3, lane.height(), theme.accent);
            }
        }
    }
    painter.setBrush(Qt::NoBrush);
    if (m_hovered.point != nullptr) {
        painter.setPen(QPen(theme.text));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.drawEllipse(m_hovered.place->pixelOf(*m_hovered.point), 7, 7);
    }
    if (const MarkHit cursor = underCursor(); cursor.mark != nullptr && hasFocus()) {
        painter.setPen(QPen(theme.accent, 1, Qt::DotLine));
        painter.drawRect(cursor.place->lane(*cursor.mark).adjusted(0, 0, -1, -1));
    }
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ChartView::scrollContentsBy(int /*dx*/, int /*dy*/) {
    m_hovered = {};
    viewport()->update();
}

void ChartView::arrange() {
    // The scroll bar's room is always kept, or its coming and going would change the layout.
    const int room = width() - verticalScrollBar()->sizeHint().width() - kViewMargin - 4;
    m_legend = layOutLegend(m_chart, room);
    const int visible = height() - kLegendOrigin.y() - m_legend.height - 3;
    const int printHeight =
        wrappedHeight(smallPrint(m_chart.caption, m_chart.notes), TextStyle::Small, room);
    m_hovered = {};
    m_layout = layOutChart(m_chart, room, visible - printHeight - kViewMargin);
    m_smallPrint = QRect(0, m_layout.size.height() + 8, room, printHeight);
    verticalScrollBar()->setPageStep(visible);
    verticalScrollBar()->setRange(0, std::max(0, m_smallPrint.bottom() + 6 - visible));
    viewport()->update();
}

void ChartView::hover(const MarkHit& hit) {
    for (const PanelPlace* place : {m_hovered.place, hit.place}) {
        if (place != nullptr) {
            viewport()->update(place->bounds.translated(origin()));
        }
    }
    m_hovered = hit;
}

void ChartView::showPart(const QString& axisName, const QRectF& part) {
    m_zoom.show(m_chart, axisName, part);
    arrange();
    emit zoomChanged();
}

bool ChartView::isSelected(const ChartMark& mark) const {
    return std::ranges::any_of(mark.names,
                               [this](const RowName& name) { return m_selection.contains(name); });
}

MarkHit ChartView::underCursor() const {
    if (m_cursor.panel < 0 || m_cursor.panel >= std::ssize(m_layout.panels)) {
        return {};
    }
    const PanelPlace& place = m_layout.panels[m_cursor.panel];
    const std::vector<ChartMark>& marks = place.panel->marks;
    return {&place, m_cursor.mark < std::ssize(marks) ? &marks[m_cursor.mark] : nullptr};
}

QPoint ChartView::origin() const {
    return kLegendOrigin + QPoint(0, m_legend.height + 3 - verticalScrollBar()->value());
}

} // namespace solverscope
