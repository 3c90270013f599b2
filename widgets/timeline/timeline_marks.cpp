// What TimelinePainter lays over the traces: the range, outlines and links.

#include "widgets/style/text.hpp"
#include "widgets/timeline/timeline_painter.hpp"

#include <QPainterPath>

namespace solverscope {
namespace {

/// A graph launch may own thousands of kernels. All are outlined; the first and the last get a
/// line.
constexpr std::size_t kMostLinkLines = 12;

QRectF boxOf(const TimelinePainter& frame, EventRef ref) {
    const TimeSlice slice = frame.timeline.sliceOf(ref);
    const Strip strip = stripOf(frame.timeline, frame.layout, ref);
    const double left = frame.scale.nearXOf(slice.startNs);
    return {left, static_cast<double>(strip.top),
            std::max(frame.scale.nearXOf(slice.endNs) - left, 1.0),
            static_cast<double>(strip.height)};
}

/// From the start of the call to the start of the work, with an arrow's head.
void drawLink(QPainter& painter, const QRectF& call, const QRectF& work) {
    const double down = work.top() > call.top() ? 1 : -1;
    const QPointF from(call.left(), down > 0 ? call.bottom() : call.top());
    const QPointF to(work.left(), down > 0 ? work.top() : work.bottom());
    const QPointF bend(0, down * std::max(std::abs(to.y() - from.y()) / 2, 8.0));
    QPainterPath curve(from);
    curve.cubicTo(from + bend, to - bend, to);
    painter.drawPath(curve);
    QPainterPath head(to + QPointF(0, 4 * down));
    head.lineTo(to + QPointF(-3.5, -2 * down));
    head.lineTo(to + QPointF(3.5, -2 * down));
    painter.fillPath(head, painter.pen().color());
}

} // namespace

void TimelinePainter::paintRange(Strip strip, bool withLength) const {
    if (!timeline.range) {
        return;
    }
    const QRect lanes(scale.left, strip.top, scale.width, strip.height);
    const int left = qRound(scale.nearXOf(timeline.range->startNs));
    const int right = qRound(scale.nearXOf(timeline.range->endNs));
    const QRect whole(left, strip.top, right - left + 1, strip.height);
    painter.fillRect(whole & lanes, withAlpha(theme.accent, theme.dark ? 56 : 30));
    for (const int x : {left, right}) {
        painter.fillRect(QRect(x, strip.top, 1, strip.height) & lanes, theme.accent);
    }
    if (const QRect label = withLength ? rangeBox(strip) : QRect(); !label.isEmpty()) {
        painter.fillRect(label, theme.accent);
        drawLabel(painter, label, timeText(timeline.range->lengthNs()), TextStyle::SmallBold,
                  Qt::white, Qt::AlignHCenter);
    }
}

QRect TimelinePainter::rangeBox(Strip axis) const {
    const std::optional<TimeSlice>& range = timeline.range;
    if (!range || range->endNs <= scale.view.startNs || range->startNs >= scale.view.endNs) {
        return {};
    }
    const int left = std::max(qRound(scale.nearXOf(range->startNs)), scale.left);
    const int right = std::min(qRound(scale.nearXOf(range->endNs)) + 1, scale.right());
    const int width =
        std::max(right - left, textWidth(timeText(range->lengthNs()), TextStyle::SmallBold) + 12);
    const int x = std::max(scale.left, std::min((left + right - width) / 2, scale.right() - width));
    return {x, axis.top + 2, width, axis.height - 2};
}

void TimelinePainter::paintMarked(EventRef ref, bool selected) const {
    const TraceIndex& index = *timeline.traces[ref.trace].index;
    const bool isWork = isDeviceWork(index.trace().events.kinds[ref.event]);
    const std::vector<EventIndex> linked = index.linkedTo(ref.event);
    const QRectF own = boxOf(*this, ref);
    painter.save();
    painter.setClipRect(scale.left, 0, scale.width, layout.height, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(selected ? theme.text : theme.muted, 1.2));
    QRectF drawn;
    for (std::size_t i = 0; i < linked.size(); ++i) {
        const QRectF other = boxOf(*this, {ref.trace, linked[i]});
        if (other.right() >= drawn.right() + 2 || other.top() != drawn.top()) {
            painter.drawRect(drawn = other);
        }
        if (linked.size() <= kMostLinkLines || i == 0 || i + 1 == linked.size()) {
            drawLink(painter, isWork ? other : own, isWork ? own : other);
        }
    }
    painter.setPen(QPen(theme.text, selected ? 2 : 1));
    painter.drawRect(own);
    painter.restore();
}

} // namespace solverscope
