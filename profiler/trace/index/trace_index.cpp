#include "profiler/trace/index/trace_index.hpp"

#include "profiler/trace/calls/calls.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "solverscope/error.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

namespace solverscope {
namespace {

/// The events of one track, by RowKind.
using TrackEvents = std::array<std::vector<EventIndex>, 4>;

template <class T>
using LowestFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

Activity activityOfCall(std::optional<Lifecycle> what) {
    using enum Lifecycle;
    return !what                                   ? Activity::OtherCall
           : what == Malloc || what == Free        ? Activity::Allocation
           : what == Memcpy || what == Memset      ? Activity::Transfer
           : what == Launch || what == GraphLaunch ? Activity::Launch
                                                   : Activity::Wait;
}

RowKind rowKindOf(EventKind kind) {
    return isHostCall(kind)        ? RowKind::Calls
           : isDeviceWork(kind)    ? RowKind::Work
           : isFrameworkSpan(kind) ? RowKind::Operations
                                   : RowKind::Ranges;
}

std::vector<std::size_t> tracksInRowOrder(const Trace& trace,
                                          const std::vector<TrackEvents>& events) {
    const auto calls = [&](std::size_t i) {
        return std::ssize(events[i][static_cast<std::size_t>(RowKind::Calls)]);
    };
    std::vector<std::ptrdiff_t> mostCalls(trace.processes.size());
    for (std::size_t i = 0; i < trace.tracks.size(); ++i) {
        auto& most = mostCalls[static_cast<std::size_t>(trace.tracks[i].process)];
        most = std::max(most, calls(i));
    }
    std::vector<std::size_t> order(trace.tracks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        const Track& track = trace.tracks[i];
        const bool sideThread = track.kind == TrackKind::Thread &&
                                calls(i) < mostCalls[static_cast<std::size_t>(track.process)];
        return std::tuple(track.process, sideThread, track.kind, -calls(i), track.device, track.id,
                          i);
    });
    return order;
}

} // namespace

TraceIndex::TraceIndex(const Trace& trace, const std::stop_token& stop, KernelColours colours)
    : m_trace(&trace), m_colours(std::move(colours)), m_callActivities(trace.events.size()) {
    std::ranges::transform(classifyCalls(trace), m_callActivities.begin(), activityOfCall);
    indexLinks(); // First, because it needs the most memory on the way.
    const EventColumns& events = trace.events;
    std::vector<TrackEvents> byTrack(trace.tracks.size());
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (!events.timed(i)) {
            ++m_untimed;
            continue;
        }
        const TimeSlice known = m_extent.value_or(sliceOf(i));
        m_extent = {std::min(known.startNs, events.startsNs[i]),
                    std::max(known.endNs, events.endNs(i))};
        const EventKind kind = events.kinds[i];
        if (hasLane(i)) {
            const auto track = static_cast<std::size_t>(events.tracks[i]);
            byTrack[track][static_cast<std::size_t>(rowKindOf(kind))].push_back(i);
        }
        if (kind == EventKind::Range) {
            m_ranges[std::string(rangeGroupName(trace.eventName(i)))].push_back(i);
        }
    }
    if (m_extent && (m_extent->endNs >= kTimeLimitNs || m_extent->lengthNs() >= kTimeLimitNs / 2)) {
        throw Error("the events span more than 70 years, so their timestamps are damaged; record "
                    "the trace again");
    }
    for (auto& [name, occurrences] : m_ranges) {
        occurrences = outermostOf(trace, std::move(occurrences));
    }
    for (const std::size_t track : tracksInRowOrder(trace, byTrack)) {
        for (std::size_t kind = 0; kind < byTrack[track].size(); ++kind) {
            if (!byTrack[track][kind].empty() && !stop.stop_requested()) {
                addRow(static_cast<TrackId>(track), static_cast<RowKind>(kind),
                       std::move(byTrack[track][kind]));
            }
        }
    }
}

/// Each event takes the first free lane. Of two that start together, the longer goes first, so
/// nested events lie below those that hold them.
void TraceIndex::addRow(TrackId track, RowKind kind, std::vector<EventIndex> events) {
    const EventColumns& columns = m_trace->events;
    const auto rank = [&](EventIndex i) {
        return std::tuple(columns.startsNs[i], -columns.durationsNs[i], i);
    };
    if (!std::ranges::is_sorted(events, {}, rank)) {
        std::ranges::sort(events, {}, rank);
    }
    std::vector<std::vector<EventIndex>> lanes;
    LowestFirst<std::pair<std::int64_t, std::size_t>> busyUntil;
    LowestFirst<std::size_t> idle;
    for (const EventIndex event : events) {
        for (; !busyUntil.empty() && busyUntil.top().first <= columns.startsNs[event];
             busyUntil.pop()) {
            idle.push(busyUntil.top().second);
        }
        if (idle.empty()) {
            idle.push(lanes.size());
            lanes.emplace_back();
        }
        const std::size_t lane = idle.top();
        idle.pop();
        busyUntil.emplace(columns.endNs(event), lane);
        lanes[lane].push_back(event);
    }
    m_rows.push_back({track, kind, m_lanes.size(), lanes.size(), events.size()});
    events = std::vector<EventIndex>();
    for (std::vector<EventIndex>& lane : lanes) {
        m_lanes.push_back(makeLane(std::exchange(lane, {})));
    }
}

void TraceIndex::indexLinks() {
    std::vector<std::pair<CorrelationKey, EventIndex>> keyed;
    keyed.reserve(m_trace->events.size());
    for (EventIndex i = 0; i < m_trace->events.size(); ++i) {
        if (hasLane(i) && m_trace->events.correlations[i] != 0) {
            keyed.emplace_back(correlationKey(*m_trace, i), i);
        }
    }
    std::ranges::sort(keyed);
    m_correlated.resize(keyed.size());
    std::ranges::transform(keyed, m_correlated.begin(), [](const auto& e) { return e.second; });
}

std::vector<LaneIndex> TraceIndex::lanesOf(const std::vector<bool>& wanted,
                                           const KernelColours& colours) const {
    const auto rank = [&](EventIndex i) { return std::pair(m_trace->events.startsNs[i], i); };
    std::vector<LaneIndex> lanes;
    for (const LaneIndex& lane : m_lanes) {
        std::vector<EventIndex> found;
        for (const IntervalIndex& part : lane.parts) {
            const std::ptrdiff_t earlier = std::ssize(found);
            std::ranges::copy_if(part.events(), std::back_inserter(found),
                                 [&](EventIndex event) { return wanted[event]; });
            std::ranges::inplace_merge(found, found.begin() + earlier, {}, rank);
        }
        lanes.push_back(makeLane(found, colours));
    }
    return lanes;
}

LaneIndex TraceIndex::makeLane(std::span<const EventIndex> events,
                               const KernelColours& colours) const {
    std::array<std::vector<EventIndex>, kActivities> parts;
    for (const EventIndex event : events) {
        parts[static_cast<std::size_t>(activityOf(event, colours))].push_back(event);
    }
    LaneIndex lane;
    for (std::size_t i = 0; i < kActivities; ++i) {
        if (!parts[i].empty()) {
            lane.parts.emplace_back(static_cast<Activity>(i), std::move(parts[i]), m_trace->events);
        }
    }
    return lane;
}

bool TraceIndex::hasLane(EventIndex event) const {
    const EventKind kind = m_trace->events.kinds[event];
    return m_trace->events.timed(event) && kind != EventKind::Allocation &&
           kind != EventKind::Release && kind != EventKind::StackSample;
}

std::optional<std::size_t> TraceIndex::laneOf(EventIndex event) const {
    const EventColumns& events = m_trace->events;
    for (const TrackRow& row : m_rows) {
        if (row.track == events.tracks[event] && row.kind == rowKindOf(events.kinds[event])) {
            for (std::size_t lane = row.firstLane; lane < row.firstLane + row.laneCount; ++lane) {
                if (m_lanes[lane].holds(event, events.startsNs[event])) {
                    return lane;
                }
            }
        }
    }
    return std::nullopt;
}

std::size_t TraceIndex::rowOfLane(std::size_t lane) const {
    return std::ranges::upper_bound(m_rows, lane, {}, &TrackRow::firstLane) - m_rows.begin() - 1;
}

Activity TraceIndex::activityOf(EventIndex event, const KernelColours& colours) const {
    const EventKind kind = m_trace->events.kinds[event];
    if (isHostCall(kind)) {
        return m_callActivities[event];
    }
    if (const KernelColours& chosen = colours.empty() ? m_colours : colours;
        kind == EventKind::Kernel && !chosen.empty()) {
        return chosen[static_cast<std::size_t>(m_trace->events.names[event])];
    }
    return kind == EventKind::Kernel ? Activity::Kernel
           : isDeviceWork(kind)      ? Activity::Transfer
           : isFrameworkSpan(kind)   ? Activity::Operation
                                     : Activity::Range;
}

TimeSlice TraceIndex::sliceOf(EventIndex event) const {
    return {m_trace->events.startsNs[event], m_trace->events.endNs(event)};
}

std::vector<EventIndex> TraceIndex::linkedTo(EventIndex event) const {
    const EventColumns& events = m_trace->events;
    const auto keyOf = [&](EventIndex i) { return correlationKey(*m_trace, i); };
    std::vector<EventIndex> linked;
    for (const EventIndex other : std::ranges::equal_range(m_correlated, keyOf(event), {}, keyOf)) {
        if ((isHostCall(events.kinds[event]) && isDeviceWork(events.kinds[other])) ||
            (isDeviceWork(events.kinds[event]) && isHostCall(events.kinds[other]))) {
            linked.push_back(other);
        }
    }
    std::ranges::sort(linked, {}, [&](EventIndex i) { return std::pair(events.startsNs[i], i); });
    return linked;
}

TimeSlice TraceIndex::withLaunchedWork(TimeSlice slice) const {
    TimeSlice longer = slice;
    for (const LaneIndex& lane : m_lanes) {
        for (const IntervalIndex& part : lane.parts) {
            const std::uint32_t before = part.countBefore(slice.endNs);
            if (before == part.countBefore(slice.startNs)) {
                continue;
            }
            for (const EventIndex other : linkedTo(part.events()[before - 1])) {
                if (isDeviceWork(m_trace->events.kinds[other])) {
                    longer.endNs = std::max(longer.endNs, sliceOf(other).endNs);
                }
            }
        }
    }
    return longer;
}

} // namespace solverscope
