#include "profiler/trace/index/lane_index.hpp"

#include <algorithm>
#include <utility>

namespace solverscope {

IntervalIndex::IntervalIndex(Activity activity, std::vector<EventIndex> events,
                             const EventColumns& columns)
    : m_activity(activity), m_events(std::move(events)) {
    m_events.shrink_to_fit();
    std::vector<std::int64_t> times(m_events.size() + 1);
    for (std::size_t i = 0; i < m_events.size(); ++i) {
        times[i + 1] = times[i] + columns.durationsNs[m_events[i]];
    }
    m_busyBefore = PackedTimes(times);
    times.pop_back();
    std::ranges::transform(m_events, times.begin(),
                           [&](EventIndex i) { return columns.startsNs[i]; });
    m_starts = SortedTimes(times);
}

/// Of the events that have started, only the last can still be running.
std::int64_t IntervalIndex::busyUntil(std::int64_t timeNs, std::uint32_t started) const {
    if (started == 0) {
        return 0;
    }
    return std::min(m_busyBefore[started],
                    m_busyBefore[started - 1] + (timeNs - m_starts[started - 1]));
}

std::vector<ColumnLoad> IntervalIndex::columns(std::span<const std::int64_t> edgesNs) const {
    if (edgesNs.empty()) {
        return {};
    }
    const std::vector<std::uint32_t> started = m_starts.countsBefore(edgesNs);
    for (const std::uint32_t count : started) {
        m_busyBefore.prefetch(count);
    }
    std::vector<ColumnLoad> loads(edgesNs.size() - 1);
    std::int64_t before = busyUntil(edgesNs[0], started[0]);
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const std::int64_t after = busyUntil(edgesNs[i + 1], started[i + 1]);
        loads[i] = {after - std::exchange(before, after), started[i], started[i + 1] - started[i]};
    }
    return loads;
}

std::optional<EventIndex> LaneIndex::eventNear(std::int64_t timeNs, std::int64_t reachNs) const {
    std::optional<EventIndex> nearest;
    for (const IntervalIndex& part : parts) {
        const std::size_t later = part.countBefore(timeNs + 1);
        const std::size_t end = std::min(later + 1, part.events().size());
        for (std::size_t i = later == 0 ? 0 : later - 1; i < end; ++i) {
            const TimeSlice slice = part.slice(i);
            const std::int64_t lastNs = std::max(slice.startNs, slice.endNs - 1);
            const std::int64_t awayNs =
                std::abs(timeNs - std::clamp(timeNs, slice.startNs, lastNs));
            if (awayNs <= reachNs) {
                reachNs = awayNs;
                nearest = part.events()[i];
            }
        }
    }
    return nearest;
}

bool LaneIndex::holds(EventIndex event, std::int64_t startNs) const {
    return std::ranges::any_of(parts, [&](const IntervalIndex& part) {
        const auto begin = part.events().begin();
        return std::binary_search(begin + part.countBefore(startNs),
                                  begin + part.countBefore(startNs + 1), event);
    });
}

std::optional<EventIndex> LaneIndex::neighbour(EventIndex event, std::int64_t startNs,
                                               bool next) const {
    std::optional<std::pair<std::int64_t, EventIndex>> best;
    for (const IntervalIndex& part : parts) {
        // Events of one lane start together only if they take no time, and are then in index order.
        const auto begin = part.events().begin();
        const auto [before, after] = std::equal_range(begin + part.countBefore(startNs),
                                                      begin + part.countBefore(startNs + 1), event);
        if (next ? after == part.events().end() : before == begin) {
            continue;
        }
        const auto found = next ? after : before - 1;
        const std::pair candidate(part.slice(found - begin).startNs, *found);
        if (!best || (candidate < *best) == next) {
            best = candidate;
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

} // namespace solverscope
