// What the pointer and the keys do in a ChartView.

#include "widgets/chart/chart_view.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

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
    return pixel.y() >= top ? markAt(m_layout, pixel - origin()) : MarkHit();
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
