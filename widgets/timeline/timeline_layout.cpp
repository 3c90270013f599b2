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

void placeLanes(TimelineLayout& layout, const TrackRow& row, RowPlace& place) {
    std::vector<Strip>& lanes = layout.lanes[place.ref.trace];
    place.foldable = row.laneCount > kFullLanes + 1;
    const bool thin = place.foldable && place.folding == Folding::Usual;
    const auto count = static_cast<int>(row.laneCount);
    int y = place.strip.top + kTrackPadding;
    for (int lane = 0; lane < count; ++lane) {
        Strip& strip = lanes[row.firstLane + lane];
        if (place.folding == Folding::Collapsed) {
            const int height = std::clamp(layout.line / count, 1, 2 * kThinLane);
            strip = {y, lane < layout.line ? height : 0};
            y = strip.bottom();
        } else {
            strip = {y, thin && std::cmp_greater_equal(lane, kFullLanes) ? kThinLane : layout.line};
            y = strip.bottom() + kLaneGap;
        }
    }
    place.strip.height = std::max(y + kTrackPadding - place.strip.top, layout.line + kTrackPadding);
}

/// Appends a header and the trace's rows that are pinned, or else those that are not.
void placeSection(TimelineLayout& layout, const TimelineTrace& trace, std::size_t number,
                  bool pinned, bool alone) {
    const auto isPinned = [](const RowChoice& row) { return row.pinned && !row.hidden; };
    const auto pinnedRows = std::ranges::count_if(trace.rows, isPinned);
    if (pinned ? pinnedRows == 0 : pinnedRows > 0 && pinnedRows == std::ssize(trace.rows)) {
        return;
    }
    const auto hidden = pinned ? 0 : std::ranges::count(trace.rows, true, &RowChoice::hidden);
    const bool continues = !pinned && pinnedRows > 0;
    if (!continues || !alone || hidden > 0) {
        layout.headers.push_back({number,
                                  {layout.height, layout.line + 4},
                                  continues,
                                  static_cast<std::size_t>(hidden)});
        // A trace with nothing to draw gets a line that says so.
        layout.height += (trace.rows.empty() ? 2 : 1) * (layout.line + 4);
    }
    const QStringList labels = rowLabels(*trace.index);
    for (const RowChoice& choice : trace.rows) {
        if (choice.hidden || choice.pinned != pinned) {
            continue;
        }
        RowPlace place{{number, choice.row}, choice.folding, {layout.height, 0}};
        if (const CurveTrack* curve = trace.curveOf(choice.row)) {
            place.label = curveLabel(*curve);
            place.foldable = true;
            place.strip.height = choice.folding == Folding::Unfolded ? 4 * layout.line
                                 : choice.folding == Folding::Usual  ? layout.line + 8
                                                                     : layout.line + kTrackPadding;
        } else {
            place.label = labels[static_cast<qsizetype>(choice.row)];
            placeLanes(layout, trace.index->rows()[choice.row], place);
        }
        layout.height = place.strip.bottom();
        layout.rows.push_back(std::move(place));
    }
}

} // namespace

TimelineLayout layOutTimeline(const Timeline& timeline, int widestGutter) {
    TimelineLayout layout{.line = QFontMetrics(figureFont(TextStyle::Small)).height() + 4};
    for (const TimelineTrace& trace : timeline.traces) {
        layout.lanes.emplace_back(trace.index->lanes().size());
    }
    for (const bool pinned : {true, false}) {
        layout.pinnedHeight = layout.height;
        for (std::size_t i = 0; i < timeline.traces.size(); ++i) {
            placeSection(layout, timeline.traces[i], i, pinned, timeline.traces.size() == 1);
        }
    }
    int widest = 5 * layout.line;
    for (const RowPlace& row : layout.rows) {
        widest = std::max(widest, textWidth(row.label, TextStyle::Small));
    }
    layout.gutter = std::min(std::min(widest, 11 * layout.line) + 2 * layout.line, widestGutter);
    return layout;
}

std::optional<TimelineHit> hitAt(const Timeline& timeline, const TimelineLayout& layout, int y) {
    for (const HeaderPlace& header : layout.headers) {
        if (header.strip.touches({y, 1})) {
            return TimelineHit{header.trace};
        }
    }
    const auto row = std::ranges::partition_point(
        layout.rows, [y](const RowPlace& each) { return each.strip.bottom() <= y; });
    if (row == layout.rows.end() || row->strip.top > y) {
        return std::nullopt;
    }
    TimelineHit hit{row->ref.trace, &*row};
    const TimelineTrace& trace = timeline.traces[hit.trace];
    if (trace.curveOf(row->ref.row) == nullptr) {
        const TrackRow& events = trace.index->rows()[row->ref.row];
        const auto lanes =
            std::span(layout.lanes[hit.trace]).subspan(events.firstLane, events.laneCount);
        const auto after = std::ranges::upper_bound(lanes, y, {}, &Strip::top);
        if (after != lanes.begin() && y < (after - 1)->bottom() + kLaneGap) {
            hit.lane = events.firstLane + (after - 1 - lanes.begin());
        }
    }
    return hit;
}

Strip stripOf(const Timeline& timeline, const TimelineLayout& layout, EventRef ref) {
    return layout.lanes[ref.trace][*timeline.traces[ref.trace].index->laneOf(ref.event)];
}

} // namespace solverscope
