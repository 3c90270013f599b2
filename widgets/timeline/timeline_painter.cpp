#include "widgets/timeline/timeline_painter.hpp"

#include "widgets/style/text.hpp"
#include "widgets/timeline/activity_style.hpp"
#include "widgets/timeline/event_text.hpp"

#include <QPainterPath>

#include <ranges>

namespace solverscope {
namespace {

constexpr int kLabelInset = 10;

TimeTicks ticksOf(const TimelinePainter& frame) {
    return timeTicks(frame.scale, 5 * frame.layout.line);
}

/// What matters most gets its room first: the title may take half, and the remark what is left.
void paintHeader(const TimelinePainter& frame, const HeaderPlace& header) {
    const Theme& theme = frame.theme;
    const TimelineTrace& trace = frame.timeline.traces[header.trace];
    const Strip strip = header.strip;
    QRect box(0, strip.top, frame.scale.right(), strip.height);
    frame.painter.fillRect(box, trace.healthy ? theme.stripe : theme.wash);
    frame.painter.fillRect(0, strip.top, box.width(), 1, theme.border);
    box.adjust(kLabelInset, 1, -kLabelInset, 0);
    const auto put = [&](const QString& text, TextStyle style, const QColor& colour, int most) {
        if (const int width = std::min(textWidth(text, style), most);
            !text.isEmpty() && most > 2 * frame.layout.line) {
            drawLabel(frame.painter, {box.topLeft(), QSize(width, box.height())}, text, style,
                      colour);
            box.setLeft(box.left() + width + 14);
        }
    };
    put(trace.title, TextStyle::Heading, theme.text, box.width() / 2);
    if (!header.repeated) {
        put(trace.warning, TextStyle::SmallBold, theme.danger, box.width() / 2);
        put(trace.health, TextStyle::Small, trace.healthy ? theme.muted : theme.danger,
            box.width());
        put(trace.remark, TextStyle::Small, theme.muted, box.width());
    }
    if (header.hiddenRows > 0) {
        put(QString("hidden rows: %1").arg(header.hiddenRows), TextStyle::Small, theme.muted,
            box.width());
    }
    if (trace.rows.empty()) {
        drawLabel(frame.painter,
                  {frame.scale.left + kLabelInset, strip.bottom(), frame.scale.width, strip.height},
                  "No event of this trace has a time, so there is nothing to draw.",
                  TextStyle::Small, theme.muted);
    }
}

void paintRowLabel(const TimelinePainter& frame, const RowPlace& row) {
    const int line = frame.layout.line;
    const bool hasArrow = row.foldable || row.folding == Folding::Collapsed;
    const int right = frame.scale.left - (hasArrow ? line : 3);
    drawLabel(frame.painter, {kLabelInset, row.strip.top + 2, right - kLabelInset, line}, row.label,
              TextStyle::Small, frame.theme.text);
    frame.painter.fillRect(0, row.strip.bottom() - 1, frame.scale.right(), 1, frame.theme.grid);
    if (hasArrow) {
        drawLabel(frame.painter, {right, row.strip.top + 2, line, line},
                  row.folding == Folding::Unfolded ? "▾" : "▸", TextStyle::Small,
                  frame.theme.muted);
    }
}

void paintRow(const TimelinePainter& frame, const RowPlace& place, Strip exposed,
              LanePainter& lanes) {
    const TimelineTrace& trace = frame.timeline.traces[place.ref.trace];
    if (const CurveTrack* curve = trace.curveOf(place.ref.row)) {
        lanes.paintCurve(*curve, place.strip);
        return;
    }
    const TrackRow& row = trace.index->rows()[place.ref.row];
    for (std::size_t i = row.firstLane; i < row.firstLane + row.laneCount; ++i) {
        const Strip strip = frame.layout.lanes[place.ref.trace][i];
        if (strip.height == 0 || !strip.touches(exposed)) {
            continue;
        }
        lanes.paintLane(trace.lane(i), strip, trace.highlight ? Emphasis::Faded : Emphasis::Normal);
        if (trace.highlight && !trace.highlight->lanes[i].parts.empty()) {
            lanes.paintLane(trace.highlight->lanes[i], strip, Emphasis::Found);
        }
    }
}

/// A graph launch may own thousands of kernels. All are outlined; the first and the last get a
/// line.
constexpr std::size_t kMostLinkLines = 12;

QRectF boxOf(const TimelinePainter& frame, EventRef ref) {
    const TimeSlice slice = frame.timeline.sliceOf(ref);
    const Strip strip = frame.scrolling.shown(stripOf(frame.timeline, frame.layout, ref));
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

int TimelinePainter::paintLegend(const QRect& box) const {
    std::map<Activity, QString> present;
    for (const TimelineTrace& trace : timeline.traces) {
        for (std::size_t lane = 0; lane < trace.index->lanes().size(); ++lane) {
            for (const IntervalIndex& part : trace.lane(lane).parts) {
                if (!present.contains(part.activity())) {
                    present[part.activity()] = activityName(trace, part.activity());
                }
            }
        }
    }
    constexpr int kSwatchRoom = 14;
    constexpr int kWidestName = 190;
    QPoint next = box.topLeft();
    // The GPU's colours come first, as its rows do.
    for (const auto& [activity, name] : std::views::reverse(present)) {
        const int width = std::min(textWidth(name, TextStyle::Small), kWidestName);
        if (next.x() + kSwatchRoom + width > box.right()) {
            next = {box.left(), next.y() + layout.line};
        }
        if (next.y() + layout.line <= box.bottom() + 1) {
            painter.fillRect(next.x(), next.y() + layout.line / 2 - 5, 10, 10,
                             QColor(theme.shown(activityStyle(activity).colour)));
            drawLabel(painter, {next.x() + kSwatchRoom, next.y(), width, layout.line}, name,
                      TextStyle::Small, theme.text);
        }
        next.rx() += kSwatchRoom + width + 10;
    }
    return next.y() + layout.line - box.top();
}

int legendHeight(const Timeline& timeline, const TimelineLayout& layout, int width) {
    QPainter unused;
    return TimelinePainter{unused, timeline, layout, {}, lightTheme()}.paintLegend(
        {0, 0, width, 0});
}

void TimelinePainter::paintAxis(Strip strip) const {
    const auto [baseNs, ticks] = ticksOf(*this);
    if (baseNs != 0) {
        drawLabel(painter, {0, strip.top, scale.left - 8, strip.height}, exactTimeText(baseNs),
                  TextStyle::SmallBold, theme.text, Qt::AlignRight);
    }
    const QRect covered = rangeBox(strip);
    for (const TimeTick& tick : ticks) {
        const int x = static_cast<int>(scale.xOf(tick.timeNs));
        painter.fillRect(x, strip.top + 4, 1, strip.height - 4, theme.border);
        if (const int width = textWidth(tick.label, TextStyle::Small);
            x + 4 + width < scale.right() &&
            !covered.intersects({x + 4, strip.top, width, strip.height})) {
            drawLabel(painter, {x + 4, strip.top, width, strip.height}, tick.label,
                      TextStyle::Small, theme.muted);
        }
    }
}

void TimelinePainter::paintTraces(Strip exposed, LabelCache& labels) const {
    const int top = std::max(exposed.top, 0);
    const int height = std::min(exposed.bottom(), layout.height) - top;
    painter.fillRect(scale.left - 1, top, 1, height, theme.grid);
    for (const TimeTick& tick : ticksOf(*this).ticks) {
        painter.fillRect(static_cast<int>(scale.xOf(tick.timeNs)), top, 1, height,
                         tick.timeNs == 0 ? theme.muted : theme.grid);
    }
    for (const HeaderPlace& header : layout.headers) {
        if (Strip{header.strip.top, 2 * header.strip.height}.touches(exposed)) {
            paintHeader(*this, header);
        }
    }
    std::optional<LanePainter> lanes;
    std::optional<std::size_t> trace;
    for (const RowPlace& row : layout.rows) {
        if (!row.strip.touches(exposed)) {
            continue;
        }
        if (std::exchange(trace, row.ref.trace) != row.ref.trace) {
            lanes.emplace(painter, timeline.traces[*trace], scale, exposed, theme, labels);
        }
        paintRowLabel(*this, row);
        paintRow(*this, row, exposed, *lanes);
    }
}

void TimelinePainter::paintRange(Strip strip, bool withLength) const {
    if (timeline.pointedAt) {
        for (const std::int64_t ns : {timeline.pointedAt->startNs, timeline.pointedAt->endNs}) {
            painter.fillRect(QRect(qRound(scale.nearXOf(ns)) - 1, strip.top, 2, strip.height) &
                                 QRect(scale.left, strip.top, scale.width, strip.height),
                             theme.danger);
        }
    }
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
    if (stripOf(timeline, layout, ref).height == 0) {
        return;
    }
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
        if (stripOf(timeline, layout, {ref.trace, linked[i]}).height == 0) {
            continue;
        }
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
