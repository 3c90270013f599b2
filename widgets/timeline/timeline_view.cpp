#include "widgets/timeline/timeline_view.hpp"

#include "widgets/timeline/event_text.hpp"
#include "widgets/timeline/timeline_input.hpp"
#include "widgets/timeline/timeline_ruler.hpp"

#include <QEvent>
#include <QScrollBar>

#include <algorithm>
#include <utility>

namespace solverscope {

TimelineView::TimelineView(QWidget* parent)
    : QAbstractScrollArea(parent), m_ruler(new TimelineRuler(m_timeline, m_layout, this)) {
    setAccessibleName("Timeline");
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or its coming would move every event.
    verticalScrollBar()->setSingleStep(20);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    connect(m_ruler, &TimelineRuler::viewWanted, this, &TimelineView::setView);
    m_input = std::make_unique<TimelineInput>(this);
    arrange();
}

void TimelineView::setTraces(std::vector<TimelineTrace> traces) {
    const std::vector<TimelineTrace> before = std::exchange(m_timeline.traces, std::move(traces));
    std::optional<EventRef> selected;
    for (std::size_t i = 0; i < m_timeline.traces.size(); ++i) {
        TimelineTrace& trace = m_timeline.traces[i];
        const auto same = std::ranges::find(before, trace.index, &TimelineTrace::index);
        if (same == before.end()) {
            trace.completeRows();
            continue;
        }
        trace.rows = same->rows;
        if (m_timeline.selected && &*same == &before[m_timeline.selected->trace]) {
            selected = {i, m_timeline.selected->event};
        }
    }
    m_hovered.reset();
    m_currentRow.reset();
    m_timeline.pointedAt.reset();
    m_timeline.selected.reset();
    arrange();
    setView(m_timeline.view);
    select(selected);
}

TimeScale TimelineView::scale() const {
    return {m_timeline.view, m_layout.gutter, std::max(viewport()->width() - m_layout.gutter, 1)};
}

void TimelineView::setView(TimeSlice view) {
    m_timeline.view = confined(view, m_timeline.extent());
    m_hovered.reset();
    redraw();
}

void TimelineView::fit(TimeSlice slice) {
    const TimeSlice before = m_timeline.view;
    setView(withMargins(slice));
    if (m_timeline.view != before) {
        m_earlierViews.push_back(before);
    }
}

void TimelineView::pointAt(std::optional<TimeSlice> slice) {
    m_timeline.pointedAt = slice;
    if (slice) {
        fit({slice->startNs - slice->lengthNs() / 3, slice->endNs + slice->lengthNs() / 3});
    }
    viewport()->update();
}

void TimelineView::goBack() {
    if (!m_earlierViews.empty()) {
        setView(m_earlierViews.back());
        m_earlierViews.pop_back();
    }
}

void TimelineView::previewRange(std::optional<TimeSlice> range) {
    m_timeline.range = range && range->lengthNs() > 0 ? range : std::nullopt;
    viewport()->update();
    m_ruler->update();
}

void TimelineView::setRange(std::optional<TimeSlice> range) {
    previewRange(range);
    emit rangeChanged();
}

void TimelineView::select(std::optional<EventRef> ref) {
    m_timeline.selected = ref;
    if (ref) {
        const TraceIndex& index = *m_timeline.traces[ref->trace].index;
        m_currentRow = {ref->trace, index.rowOfLane(*index.laneOf(ref->event))};
    }
    setAccessibleDescription(
        ref ? eventDetails(m_timeline.traces[ref->trace], ref->event).join(". ") : QString());
    viewport()->update();
    emit selectionChanged();
}

void TimelineView::reveal(EventRef ref) {
    constexpr std::int64_t kMostViewsPerEvent = 200;
    const TimeSlice slice = m_timeline.sliceOf(ref);
    const TimeSlice view = m_timeline.view;
    const bool tiny =
        slice.lengthNs() > 0 && slice.lengthNs() < view.lengthNs() / kMostViewsPerEvent;
    if (tiny || slice.startNs >= view.endNs || slice.endNs <= view.startNs) {
        const std::int64_t lengthNs = tiny ? 40 * slice.lengthNs() : view.lengthNs();
        const std::int64_t startNs = slice.startNs - lengthNs / 3;
        m_earlierViews.push_back(view);
        setView({startNs, startNs + lengthNs});
    }
    pointOut(ref);
}

void TimelineView::pointOut(EventRef ref) {
    select(ref);
    if (stripOf(m_timeline, m_layout, ref).height == 0) {
        changeRow(*m_currentRow, [](RowChoice& row) { row = {row.row, row.pinned}; });
    }
    scrollTo(stripOf(m_timeline, m_layout, ref));
}

void TimelineView::scrollTo(Strip strip) {
    QScrollBar* bar = verticalScrollBar();
    if (const int fixedHeight = scrolling().fixedHeight; strip.top >= fixedHeight) {
        bar->setValue(std::min(std::max(bar->value(), strip.bottom() + 4 - viewport()->height()),
                               strip.top - 4 - fixedHeight));
    }
}

/// Pinned rows that would leave too little room for the others scroll with them.
Scrolling TimelineView::scrolling() const {
    const bool fits = m_layout.pinnedHeight + 3 * m_layout.line <= viewport()->height();
    return {fits ? m_layout.pinnedHeight : 0, verticalScrollBar()->value()};
}

void TimelineView::setHovered(std::optional<EventRef> ref) {
    if (std::exchange(m_hovered, ref) != ref) {
        viewport()->update();
    }
}

void TimelineView::setRows(std::size_t trace, std::vector<RowChoice> rows) {
    m_timeline.traces[trace].rows = std::move(rows);
    m_timeline.traces[trace].completeRows();
    arrange();
}

void TimelineView::setCurrentRow(std::optional<RowRef> ref) {
    m_currentRow = ref;
    if (const auto row = std::ranges::find(m_layout.rows, ref, &RowPlace::ref);
        row != m_layout.rows.end()) {
        scrollTo({row->strip.top, m_layout.line});
        setAccessibleDescription("The row " + row->label);
    }
    viewport()->update();
}

void TimelineView::changeRow(RowRef ref, const std::function<void(RowChoice&)>& change) {
    change(*std::ranges::find(m_timeline.traces[ref.trace].rows, ref.row, &RowChoice::row));
    arrange();
}

std::optional<TimelineHit> TimelineView::hitAt(QPoint point) const {
    return solverscope::hitAt(m_timeline, m_layout, scrolling().layoutY(point.y()));
}

std::optional<EventRef> TimelineView::eventAt(QPoint point) const {
    const std::optional<TimelineHit> hit = hitAt(point);
    if (!hit || !hit->lane || point.x() < m_layout.gutter) {
        return std::nullopt;
    }
    const TimelineTrace& trace = m_timeline.traces[hit->trace];
    const auto near = [&](const std::vector<LaneIndex>& lanes) {
        return lanes[*hit->lane].eventNear(scale().timeAt(point.x() + 0.5) + trace.originNs,
                                           scale().nsIn(3));
    };
    // A found event that is thinner than a pixel is what the user aims at, not its faded neighbour.
    std::optional<EventIndex> event = trace.highlight ? near(trace.highlight->lanes) : std::nullopt;
    event = event ? event : near(trace.index->lanes());
    return event ? std::optional(EventRef{hit->trace, *event}) : std::nullopt;
}

QRect TimelineView::boxOf(EventRef ref) const {
    const TimeSlice slice = m_timeline.sliceOf(ref);
    const Strip strip = scrolling().shown(stripOf(m_timeline, m_layout, ref));
    const int left = qRound(scale().nearXOf(slice.startNs));
    return {left, strip.top, std::max(qRound(scale().nearXOf(slice.endNs)) - left, 1),
            strip.height};
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    const auto [fixedHeight, offset] = scrolling();
    const int height = viewport()->height();
    if (std::exchange(m_frameIsStale, false) || !fitsWidget(m_frame, *viewport())) {
        blankLike(m_frame, *viewport());
        QPainter painter(&m_frame);
        const TimelinePainter frame{painter, m_timeline, m_layout, scale(), theme};
        painter.translate(0, -offset);
        frame.paintTraces({fixedHeight + offset, height - fixedHeight}, m_labels);
        painter.translate(0, offset);
        if (fixedHeight > 0) {
            painter.setClipRect(0, 0, viewport()->width(), fixedHeight);
            painter.fillRect(viewport()->rect(), theme.surface);
            frame.paintTraces({0, fixedHeight}, m_labels);
            painter.fillRect(0, fixedHeight - 1, viewport()->width(), 1, theme.muted);
        }
    }
    QPainter painter(viewport());
    painter.drawImage(0, 0, m_frame);
    if (hasFocus()) {
        painter.fillRect(0, 0, 2, height, theme.accent);
        if (const auto row = std::ranges::find(m_layout.rows, m_currentRow, &RowPlace::ref);
            row != m_layout.rows.end()) {
            const Strip strip = scrolling().shown(row->strip);
            painter.fillRect(0, strip.top, m_layout.gutter, strip.height,
                             withAlpha(theme.accent, 36));
        }
    }
    const TimelinePainter marks{painter, m_timeline, m_layout, scale(), theme, scrolling()};
    marks.paintRange({0, height}, false);
    if (m_hovered && m_hovered != m_timeline.selected) {
        marks.paintMarked(*m_hovered, false);
    }
    if (m_timeline.selected) {
        marks.paintMarked(*m_timeline.selected, true);
    }
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    m_ruler->invalidate(viewport()->width());
    if (const int top = m_ruler->sizeHint().height(); top != viewportMargins().top()) {
        setViewportMargins(0, top, 0, 0);
    }
    m_ruler->setGeometry(0, 0, viewport()->width(), viewportMargins().top());
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setRange(0, std::max(0, m_layout.height - viewport()->height()));
}

void TimelineView::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange ||
        event->type() == QEvent::StyleChange) {
        arrange();
    }
}

void TimelineView::scrollContentsBy(int /*dx*/, int /*dy*/) {
    redraw();
}

void TimelineView::arrange() {
    m_layout = layOutTimeline(m_timeline);
    m_labels.clear();
    TimelineView::resizeEvent(nullptr);
    redraw();
}

void TimelineView::redraw() {
    m_frameIsStale = true;
    viewport()->update();
    m_ruler->update();
}

} // namespace solverscope
