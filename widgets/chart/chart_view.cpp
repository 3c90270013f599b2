#include "widgets/chart/chart_view.hpp"

#include "widgets/chart/chart_painting.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

constexpr int kViewMargin = 14;
constexpr QPoint kLegendOrigin(kViewMargin, 4);

/// The part of a panel that is `size` times as large and leaves `pivot` where it is.
QRectF partAround(QPointF pivot, double size) {
    return {pivot * (1 - size), QSizeF(size, size)};
}

QRectF partMovedBy(double right, double up) {
    return {right, up, 1, 1};
}

bool adds(const QInputEvent& event) {
    return event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
}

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

void ChartView::mousePressEvent(QMouseEvent* event) {
    m_grip = event->position().toPoint();
    const MarkHit hit = hitAt(m_grip);
    m_grippedPanel = hit.place ? static_cast<int>(hit.place - m_layout.panels.data()) : -1;
    m_dragging = false;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const QPoint pixel = event->position().toPoint();
    const QPoint moved = pixel - m_grip;
    if (event->buttons().testFlag(Qt::LeftButton) && m_grippedPanel >= 0 &&
        m_grippedPanel < std::ssize(m_layout.panels) &&
        (m_dragging || moved.manhattanLength() >= QApplication::startDragDistance())) {
        const PanelPlace& place = m_layout.panels[m_grippedPanel];
        m_dragging = true;
        m_grip = pixel;
        showPart(place.panel->axisName, partMovedBy(-1.0 * moved.x() / place.plot.width(),
                                                    1.0 * moved.y() / place.plot.height()));
        return;
    }
    viewport()->setCursor(legendCandidateAt(pixel).isEmpty() ? Qt::ArrowCursor
                                                             : Qt::PointingHandCursor);
    if (const MarkHit hit = hitAt(pixel); hit != m_hovered) {
        hover(hit);
        QToolTip::showText(event->globalPosition().toPoint(), plainTooltip(hoverText(hit)),
                           viewport());
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const QPoint pixel = event->position().toPoint();
    if (m_dragging || event->button() != Qt::LeftButton) {
        return;
    }
    if (const QString candidate = legendCandidateAt(pixel); !candidate.isEmpty()) {
        emit candidateToggled(candidate);
        return;
    }
    const MarkHit hit = hitAt(pixel);
    m_cursor = hit.mark ? Cursor{static_cast<int>(hit.place - m_layout.panels.data()),
                                 static_cast<int>(hit.mark - hit.place->panel->marks.data())}
                        : Cursor();
    select(hit.mark, adds(*event));
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (const MarkHit hit = hitAt(m_grip); hit.mark != nullptr && !adds(*event)) {
        select(hit.mark, false);
        emit activated();
    }
}

void ChartView::wheelEvent(QWheelEvent* event) {
    const MarkHit hit = hitAt(event->position().toPoint());
    if (!event->modifiers().testFlag(Qt::ControlModifier) || hit.place == nullptr) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    const QRect& plot = hit.place->plot;
    const QPointF within = event->position() - origin() - plot.topLeft();
    showPart(hit.place->panel->axisName,
             partAround({std::min(1.0, within.x() / plot.width()), 1 - within.y() / plot.height()},
                        std::pow(0.8, event->angleDelta().y() / 120.0)));
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const ChartMark* mark = underCursor().mark;
    const int key = event->key();
    if (key >= Qt::Key_1 && key <= Qt::Key_9 && key - Qt::Key_1 < m_chart.candidates.size()) {
        emit candidateToggled(QString(m_chart.candidates[key - Qt::Key_1]));
    } else if (key == Qt::Key_0) {
        resetZoom();
    } else if (key == Qt::Key_Space || key == Qt::Key_Escape) {
        select(key == Qt::Key_Space ? mark : nullptr, key == Qt::Key_Space);
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        if (mark != nullptr && !isSelected(*mark)) {
            select(mark, true);
        }
        emit activated();
    } else if (m_layout.panels.empty() || !navigate(*event)) {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

bool ChartView::navigate(const QKeyEvent& event) {
    const int key = event.key();
    const int right = (key == Qt::Key_Right ? 1 : 0) - (key == Qt::Key_Left ? 1 : 0);
    const int up = (key == Qt::Key_Up ? 1 : 0) - (key == Qt::Key_Down ? 1 : 0);
    const bool arrow = right != 0 || up != 0;
    const MarkHit cursor = underCursor();
    const QString& axisName = (cursor.place ? *cursor.place : m_layout.panels[0]).panel->axisName;
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        showPart(axisName, partAround({0.5, 0.5}, key == Qt::Key_Minus ? 1.25 : 0.8));
    } else if (arrow && event.modifiers().testFlag(Qt::ShiftModifier)) {
        showPart(axisName, partMovedBy(0.1 * right, 0.1 * up));
    } else if (arrow) {
        moveCursor(right, -up);
    } else {
        return false;
    }
    return true;
}

void ChartView::moveCursor(int panels, int marks) {
    const auto size = [this](int panel) {
        return static_cast<int>(m_layout.panels[panel].panel->marks.size());
    };
    const int last = static_cast<int>(m_layout.panels.size()) - 1;
    Cursor next{m_cursor.panel + panels, m_cursor.mark + marks};
    if (underCursor().mark == nullptr) {
        next = {0, 0};
    } else if (next.mark < 0 && next.panel > 0) {
        next = {next.panel - 1, size(next.panel - 1) - 1};
    } else if (marks > 0 && next.mark == size(next.panel) && next.panel < last) {
        next = {next.panel + 1, 0};
    }
    m_cursor.panel = std::clamp(next.panel, 0, last);
    m_cursor.mark = std::clamp(next.mark, 0, size(m_cursor.panel) - 1);

    const MarkHit hit = underCursor();
    const QRect lane = hit.place->lane(*hit.mark);
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(
        std::min(std::max(bar.value(), lane.bottom() + 40 - bar.pageStep()), lane.y() - 44));
    setAccessibleDescription(hit.mark->details);
    QToolTip::showText(viewport()->mapToGlobal(lane.bottomRight() + origin()),
                       plainTooltip(hoverText(hit)), viewport());
    viewport()->update();
}

void ChartView::select(const ChartMark* mark, bool toggle) {
    RowSet selection = toggle ? m_selection : RowSet();
    if (mark != nullptr && toggle && isSelected(*mark)) {
        for (const RowName& name : mark->names) {
            selection.erase(name);
        }
    } else if (mark != nullptr) {
        selection.insert(mark->names.begin(), mark->names.end());
    }
    emit selectionWanted(selection);
}

MarkHit ChartView::hitAt(QPoint pixel) const {
    const int top = origin().y() + verticalScrollBar()->value();
    return pixel.y() >= top ? markAt(m_layout.panels, pixel - origin()) : MarkHit();
}

QString ChartView::legendCandidateAt(QPoint pixel) const {
    for (const QString& candidate : m_chart.candidates) {
        if (legendEntryOf(candidate).contains(pixel)) {
            return candidate;
        }
    }
    return {};
}

} // namespace solverscope
