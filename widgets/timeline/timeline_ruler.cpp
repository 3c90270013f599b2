#include "widgets/timeline/timeline_ruler.hpp"

#include "widgets/style/text.hpp"
#include "widgets/timeline/activity_style.hpp"

#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

std::vector<std::int64_t> busyPerColumn(const TraceIndex& index,
                                        std::span<const std::int64_t> edges, RowKind kind) {
    std::vector<std::int64_t> busy(edges.size() - 1);
    for (const TrackRow& row : index.rows()) {
        for (std::size_t i = 0; row.kind == kind && i < row.laneCount; ++i) {
            for (const IntervalIndex& part : index.lanes()[row.firstLane + i].parts) {
                const std::vector<ColumnLoad> loads = part.columns(edges);
                for (std::size_t c = 0; c < busy.size(); ++c) {
                    busy[c] = std::min(busy[c] + loads[c].busyNs, edges[c + 1] - edges[c]);
                }
            }
        }
    }
    return busy;
}

/// The busy share of the GPU in front of that of the API, and a stroke wherever something is found.
void paintOverviewOf(QPainter& painter, const TimelineTrace& trace, const TimeScale& scale,
                     Strip strip, const Theme& theme) {
    Canvas canvas(painter, {scale.left, strip.top, scale.width, strip.height});
    const std::vector<std::int64_t> edges = scale.edges(canvas.columns(), trace.originNs);
    const int bottom = canvas.rowAt(strip.bottom());
    const int height = bottom - canvas.rowAt(strip.top + 1);
    for (const auto& [kind, colour] : {std::pair{RowKind::Calls, theme.border.rgb()},
                                       {RowKind::Work, activityStyle(Activity::Kernel).colour}}) {
        const std::vector<std::int64_t> busy = busyPerColumn(*trace.index, edges, kind);
        for (int c = 0; c < canvas.columns(); ++c) {
            const double share = static_cast<double>(busy[c]) /
                                 std::max(static_cast<double>(edges[c + 1] - edges[c]), 1.0);
            canvas.fill(c, c + 1, bottom - static_cast<int>(std::ceil(share * height)), bottom,
                        colour);
        }
    }
    if (!trace.highlight) {
        return;
    }
    const std::vector<EventIndex>& found = trace.highlight->events;
    const auto startOf = [&](EventIndex event) { return trace.index->sliceOf(event).startNs; };
    auto next = found.begin();
    for (int c = 0; c < canvas.columns(); ++c) {
        const auto first = next;
        next = std::ranges::lower_bound(first, found.end(), edges[c + 1], {}, startOf);
        if (next != first) {
            canvas.fill(c, c + canvas.cellsIn(1), bottom - height, bottom - height / 2,
                        theme.text.rgb());
        }
    }
}

} // namespace

TimelineRuler::TimelineRuler(const Timeline& timeline, const TimelineLayout& layout,
                             QWidget* parent)
    : QWidget(parent), m_timeline(timeline), m_layout(layout) {
    setAccessibleName("Overview");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setToolTip("The whole of each trace: how busy the GPU is, in front of the API. Drag to move.");
}

void TimelineRuler::invalidate(int width) {
    m_legendHeight = legendHeight(m_timeline, m_layout, std::max(width, 600) - 10);
    m_backdrop = {};
    update();
}

QSize TimelineRuler::sizeHint() const {
    return {m_layout.gutter, overviewStrip().bottom() + axisHeight(m_layout)};
}

Strip TimelineRuler::overviewStrip() const {
    const auto traces = static_cast<int>(m_timeline.traces.size());
    return {m_legendHeight + 3, std::clamp(traces * 12, 22, 48)};
}

TimeScale TimelineRuler::scaleOf(TimeSlice view) const {
    return {view, m_layout.gutter, std::max(width() - m_layout.gutter, 1)};
}

void TimelineRuler::paintBackdrop() {
    blankLike(m_backdrop, *this);
    QPainter painter(&m_backdrop);
    const Theme& theme = currentTheme();
    const TimeScale whole = scaleOf(withMargins(m_timeline.extent()));
    const Strip strip = overviewStrip();
    TimelinePainter{painter, m_timeline, m_layout, whole, theme}.paintLegend(
        {10, 1, width() - 10, m_legendHeight});
    drawLabel(painter, {10, strip.top, whole.left - 14, strip.height},
              "All " + timeText(m_timeline.extent().lengthNs()), TextStyle::Small, theme.muted);
    painter.fillRect(whole.left, strip.top, whole.width, strip.height, theme.stripe);
    const auto count = static_cast<int>(m_timeline.traces.size());
    for (int i = 0; i < count; ++i) {
        const Strip own{strip.top + i * strip.height / count, std::max(strip.height / count, 1)};
        paintOverviewOf(painter, m_timeline.traces[i], whole, own, theme);
    }
}

void TimelineRuler::paintEvent(QPaintEvent* /*event*/) {
    if (!fitsWidget(m_backdrop, *this)) {
        paintBackdrop();
    }
    QPainter painter(this);
    painter.drawImage(0, 0, m_backdrop);
    const Theme& theme = currentTheme();
    const Strip strip = overviewStrip();
    const TimeScale whole = scaleOf(withMargins(m_timeline.extent()));
    TimelinePainter{painter, m_timeline, m_layout, whole, theme}.paintRange(strip, false);
    const int left = std::min(qRound(whole.nearXOf(m_timeline.view.startNs)), whole.right() - 4);
    const int right = qRound(whole.nearXOf(m_timeline.view.endNs));
    painter.setPen(QPen(theme.accent, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(left + 1, strip.top, std::max(right - left - 2, 2), strip.height);

    const TimelinePainter frame{painter, m_timeline, m_layout, scaleOf(m_timeline.view), theme};
    const Strip axis{strip.bottom(), axisHeight(m_layout)};
    frame.paintAxis(axis);
    frame.paintRange(axis, true);
}

void TimelineRuler::mousePressEvent(QMouseEvent* event) {
    const TimeSlice view = m_timeline.view;
    const TimeScale whole = scaleOf(withMargins(m_timeline.extent()));
    const std::int64_t timeNs = whole.timeAt(event->position().x());
    const bool onView = timeNs >= view.startNs && timeNs < view.endNs;
    m_gripNs = onView ? timeNs - view.startNs : view.lengthNs() / 2;
    const Strip point{event->position().toPoint().y(), 1};
    m_dragging = overviewStrip().touches(point) && event->position().x() >= whole.left;
    mouseMoveEvent(event);
}

void TimelineRuler::mouseMoveEvent(QMouseEvent* event) {
    if (m_dragging) {
        const std::int64_t startNs =
            scaleOf(withMargins(m_timeline.extent())).timeAt(event->position().x()) - m_gripNs;
        emit viewWanted({startNs, startNs + m_timeline.view.lengthNs()});
    }
}

void blankLike(QImage& image, const QWidget& widget) {
    if (!fitsWidget(image, widget)) {
        image = QImage(widget.size() * widget.devicePixelRatioF(), QImage::Format_RGB32);
        image.setDevicePixelRatio(widget.devicePixelRatioF());
    }
    image.fill(currentTheme().surface);
}

bool fitsWidget(const QImage& image, const QWidget& widget) {
    return image.devicePixelRatio() == widget.devicePixelRatioF() &&
           image.size() == widget.size() * widget.devicePixelRatioF();
}

} // namespace solverscope
