#include "widgets/timeline/timeline_input.hpp"

#include "widgets/style/text.hpp"
#include "widgets/timeline/event_text.hpp"
#include "widgets/timeline/row_actions.hpp"
#include "widgets/timeline/timeline_actions.hpp"

#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include <array>
#include <cmath>
#include <utility>

namespace solverscope {

TimelineInput::TimelineInput(TimelineView* view) : m_view(*view) {
    view->viewport()->setMouseTracking(true);
    view->viewport()->installEventFilter(this);
    view->installEventFilter(this);
    addTimelineActions(*view);
    addRowActions(*view);
}

bool TimelineInput::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ContextMenu) {
        const auto& request = static_cast<QContextMenuEvent&>(*event);
        if (request.reason() == QContextMenuEvent::Mouse && watched != &m_view) {
            const std::optional<TimelineHit> hit = m_view.hitAt(request.pos());
            m_view.select(m_view.eventAt(request.pos()));
            m_view.setCurrentRow(hit && hit->row ? std::optional(hit->row->ref) : std::nullopt);
        }
        QMenu::exec(m_view.actions(), request.globalPos(), nullptr, &m_view);
        return true;
    }
    if (watched == &m_view) {
        if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
            m_view.viewport()->update();
        }
        return false;
    }
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(static_cast<QMouseEvent&>(*event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(*event));
        return true;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(*event));
        return true;
    case QEvent::MouseButtonDblClick:
        if (const auto ref = m_view.eventAt(static_cast<QMouseEvent&>(*event).pos())) {
            m_view.select(ref);
            m_view.setRange(m_view.timeline().sliceOf(*ref));
        }
        return true;
    case QEvent::Wheel:
        return turnWheel(static_cast<QWheelEvent&>(*event));
    case QEvent::ToolTip: {
        const auto& help = static_cast<QHelpEvent&>(*event);
        // Below the linked work, which would otherwise lie right under it.
        QPoint at = help.pos();
        if (const auto ref = m_view.eventAt(at)) {
            const auto linked = m_view.timeline().traces[ref->trace].index->linkedTo(ref->event);
            const int below = linked.empty() ? 0 : m_view.boxOf({ref->trace, linked.front()}).top();
            at.setY(std::max(at.y(), std::min(below, m_view.viewport()->height())));
        }
        QToolTip::showText(m_view.viewport()->mapToGlobal(at), plainTooltip(detailsAt(help.pos())),
                           m_view.viewport(), QRect(help.pos() - QPoint(2, 2), QSize(5, 5)));
        return true;
    }
    case QEvent::Leave:
        m_view.setHovered(std::nullopt);
        return false;
    default:
        return false;
    }
}

void TimelineInput::press(const QMouseEvent& event) {
    m_last = event.pos();
    const bool left = event.button() == Qt::LeftButton;
    if (event.button() == Qt::MiddleButton || (left && event.modifiers() == Qt::ShiftModifier)) {
        m_drag = Drag::Pan;
        m_view.viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (left) {
        m_drag = Drag::Undecided;
        m_anchorNs = otherEdgeOfRange(m_last.x()).value_or(m_view.scale().timeAt(m_last.x()));
    }
}

void TimelineInput::move(const QMouseEvent& event) {
    const QPoint moved = event.pos() - m_last;
    const TimeScale scale = m_view.scale();
    if (m_drag == Drag::Undecided && std::abs(moved.x()) >= 4) {
        m_drag = Drag::Range;
        m_view.setHovered(std::nullopt);
    }
    if (m_drag == Drag::Range) {
        const std::int64_t timeNs = scale.timeAt(event.pos().x());
        m_view.previewRange(TimeSlice{std::min(m_anchorNs, timeNs), std::max(m_anchorNs, timeNs)});
    } else if (m_drag == Drag::Pan) {
        m_view.setView(scale.view.shifted(scale.nsIn(-moved.x())));
        m_view.verticalScrollBar()->setValue(m_view.verticalScrollBar()->value() - moved.y());
        m_last = event.pos();
    } else if (m_drag == Drag::None) {
        m_view.setHovered(m_view.eventAt(event.pos()));
        m_view.viewport()->setCursor(otherEdgeOfRange(event.pos().x()) ? Qt::SizeHorCursor
                                                                       : Qt::ArrowCursor);
    }
}

void TimelineInput::release(const QMouseEvent& event) {
    move(event);
    const Drag drag = std::exchange(m_drag, Drag::None);
    m_view.viewport()->unsetCursor();
    if (drag == Drag::Range) {
        m_view.setRange(m_view.timeline().range);
    } else if (drag == Drag::Undecided) {
        click(event.pos());
    }
}

void TimelineInput::click(QPoint point) {
    const std::optional<TimelineHit> hit = m_view.hitAt(point);
    if (hit && hit->row && point.x() < m_view.scale().left) {
        m_view.setCurrentRow(hit->row->ref);
        m_view.changeRow(hit->row->ref, toggleFolding);
    } else {
        m_view.select(m_view.eventAt(point));
    }
}

/// Over the rows' labels, the wheel is left to scroll.
bool TimelineInput::turnWheel(const QWheelEvent& event) {
    const TimeScale scale = m_view.scale();
    const QPoint turn = event.angleDelta();
    if (event.position().x() < scale.left) {
        return false;
    }
    if (event.modifiers() == Qt::ShiftModifier || std::abs(turn.x()) > std::abs(turn.y())) {
        m_view.setView(scale.view.shifted(scale.nsIn(-(turn.x() + turn.y()))));
    } else {
        m_view.setView(zoomed(scale.view, std::pow(1.4, -turn.y() / 120.0),
                              scale.timeAt(event.position().x()), m_view.timeline().extent()));
    }
    return true;
}

/// If an edge of the range is at x, and so can be dragged.
std::optional<std::int64_t> TimelineInput::otherEdgeOfRange(int x) const {
    const std::optional<TimeSlice> range = m_view.timeline().range;
    const auto isAt = [&](std::int64_t ns) { return std::abs(m_view.scale().xOf(ns) - x) <= 4; };
    return range && isAt(range->endNs)     ? std::optional(range->startNs)
           : range && isAt(range->startNs) ? std::optional(range->endNs)
                                           : std::nullopt;
}

QString TimelineInput::detailsAt(QPoint point) const {
    constexpr int kLongestName = 2000;
    const std::optional<TimelineHit> hit = m_view.hitAt(point);
    if (!hit) {
        return {};
    }
    const TimelineTrace& trace = m_view.timeline().traces[hit->trace];
    const TimeScale scale = m_view.scale();
    const TimeSlice pixel{scale.timeAt(point.x()), scale.timeAt(point.x() + 1)};
    QStringList lines;
    const CurveTrack* curve = hit->row ? trace.curveOf(hit->row->ref.row) : nullptr;
    if (!hit->row) {
        lines = {trace.title, trace.warning, trace.health, trace.remark};
    } else if (point.x() < scale.left) {
        lines = {curve ? hit->row->label : rowDetails(*trace.index, hit->row->ref.row),
                 hit->row->foldable ? "Click to fold or unfold." : "",
                 "Right-click to pin, move, collapse or hide."};
    } else if (curve) {
        const TimeSlice own = pixel.shifted(trace.originNs);
        const auto [low, high] = curve->levels->columns(std::array{own.startNs, own.endNs}).front();
        lines << curve->name + ": " + (low == high ? "" : levelText(curve->unit, low) + " to ") +
                     levelText(curve->unit, high) + " at " + timeText(pixel.startNs);
    } else if (const std::optional<EventRef> ref = m_view.eventAt(point)) {
        lines = eventDetails(trace, ref->event) << crowdDetails(trace, *hit->lane, pixel);
        if (lines[0].size() > kLongestName) {
            lines[0] = lines[0].left(kLongestName) + "…";
        }
    }
    lines.removeAll("");
    return lines.join('\n');
}

} // namespace solverscope
