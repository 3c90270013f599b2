#include "widgets/timeline/timeline_layout.hpp"

#include "widgets/style/text.hpp"
#include "widgets/timeline/event_text.hpp"

#include <QFontMetrics>

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

constexpr std::size_t kFullLanes = 2;
constexpr int kThinLane = 3;
constexpr int kLaneGap = 1;
constexpr int kTrackPadding = 2;

TracePlace placeTrace(const TimelineTrace& trace, int top, int line) {
    TracePlace place{.header = {top, line + 4}};
    int y = place.header.bottom();
    const QStringList labels = rowLabels(*trace.index);
    for (const TrackRow& row : trace.index->rows()) {
        const std::size_t number = place.rows.size();
        const bool foldable = row.laneCount > kFullLanes + 1;
        const bool folded = foldable && !trace.unfoldedRows.contains(number);
        const int rowTop = std::exchange(y, y + kTrackPadding);
        for (std::size_t lane = 0; lane < row.laneCount; ++lane) {
            place.lanes.push_back({y, folded && lane >= kFullLanes ? kThinLane : line});
            y = place.lanes.back().bottom() + kLaneGap;
        }
        y += kTrackPadding;
        place.rows.push_back({{rowTop, y - rowTop}, labels[qsizetype(number)], foldable});
    }
    while (place.memory.size() < trace.memory.size()) {
        y = place.memory.emplace_back(Strip{y, line + 8}).bottom();
    }
    // A trace with nothing to draw gets a line that says so.
    place.whole = {top, std::max(y, place.header.bottom() + line + 4) - top};
    return place;
}

} // namespace

std::size_t TracePlace::laneBelow(int y) const {
    const auto above = [y](const Strip& lane) { return lane.bottom() + kLaneGap <= y; };
    return std::ranges::partition_point(lanes, above) - lanes.begin();
}

TimelineLayout layOutTimeline(const Timeline& timeline) {
    TimelineLayout layout{.line = QFontMetrics(figureFont(TextStyle::Small)).height() + 4};
    int widest = 5 * layout.line;
    for (const TimelineTrace& trace : timeline.traces) {
        layout.traces.push_back(placeTrace(trace, layout.height, layout.line));
        layout.height = layout.traces.back().whole.bottom();
        for (const RowPlace& row : layout.traces.back().rows) {
            widest = std::max(widest, textWidth(row.label, TextStyle::Small));
        }
        for (std::size_t i = 0; i < trace.memory.size(); ++i) {
            widest = std::max(widest, textWidth(memoryLabel(trace, i), TextStyle::Small));
        }
    }
    layout.gutter = std::min(widest, 11 * layout.line) + 2 * layout.line;
    return layout;
}

std::optional<TimelineHit> hitAt(const TimelineLayout& layout, int y) {
    const Strip point{y, 1};
    for (std::size_t trace = 0; trace < layout.traces.size(); ++trace) {
        const TracePlace& place = layout.traces[trace];
        if (!place.whole.touches(point)) {
            continue;
        }
        TimelineHit hit{trace, place.header.touches(point)};
        for (std::size_t i = 0; i < place.memory.size(); ++i) {
            hit.memory = place.memory[i].touches(point) ? i : hit.memory;
        }
        const auto row = std::ranges::partition_point(
            place.rows, [y](const RowPlace& each) { return each.strip.bottom() <= y; });
        if (row != place.rows.end() && !hit.header) {
            hit.row = row - place.rows.begin();
        }
        if (const std::size_t lane = place.laneBelow(y);
            lane < place.lanes.size() && place.lanes[lane].top <= y) {
            hit.lane = lane;
        }
        return hit;
    }
    return std::nullopt;
}

Strip stripOf(const Timeline& timeline, const TimelineLayout& layout, EventRef ref) {
    return layout.traces[ref.trace].lanes[*timeline.traces[ref.trace].index->laneOf(ref.event)];
}

} // namespace solverscope
