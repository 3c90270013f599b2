#pragma once

#include "profiler/trace/index/sorted_times.hpp"
#include "profiler/trace/trace.hpp"

#include <optional>

namespace solverscope {

/// What a timeline tells apart by colour.
enum class Activity : std::uint8_t {
    Range,
    Operation,
    Launch,
    Transfer, ///< A memcpy or memset, as a call or on the device.
    Wait,
    Allocation, ///< A malloc or a free.
    OtherCall,
    Kernel, ///< One that has none of the following colours.
    MatrixKernel,
    ElementwiseKernel,
    ReductionKernel,
    IndexingKernel,
    CollectiveKernel,
};
inline constexpr std::size_t kActivities = static_cast<std::size_t>(Activity::CollectiveKernel) + 1;

/// The activity of the kernels of each name, by StringId. Without any, all are Activity::Kernel.
using KernelColours = std::vector<Activity>;

/// What lies between two edges: a column of pixels, say.
struct ColumnLoad {
    std::int64_t busyNs = 0;
    std::uint32_t first = 0; ///< The position of the first event that starts at or after the left.
    std::uint32_t started = 0; ///< How many start in the column.

    bool operator==(const ColumnLoad&) const = default;
};

/// Events that do not overlap, in order, with prefix sums of their durations: 14 bytes an event.
/// No query visits the events that it sums.
class IntervalIndex {
public:
    IntervalIndex(Activity activity, std::vector<EventIndex> events, const EventColumns& columns);

    [[nodiscard]] Activity activity() const { return m_activity; }
    [[nodiscard]] const std::vector<EventIndex>& events() const { return m_events; }
    [[nodiscard]] TimeSlice slice(std::size_t position) const {
        const std::int64_t durationNs = m_busyBefore[position + 1] - m_busyBefore[position];
        return {m_starts[position], m_starts[position] + durationNs};
    }

    [[nodiscard]] std::uint32_t countBefore(std::int64_t timeNs) const {
        return m_starts.countBefore(timeNs);
    }

    /// One load between each two of the ascending edges.
    [[nodiscard]] std::vector<ColumnLoad> columns(std::span<const std::int64_t> edgesNs) const;

private:
    [[nodiscard]] std::int64_t busyUntil(std::int64_t timeNs, std::uint32_t started) const;

    Activity m_activity;
    std::vector<EventIndex> m_events;
    SortedTimes m_starts;
    PackedTimes m_busyBefore;
};

/// One line of a timeline: events that do not overlap, kept apart by activity.
struct LaneIndex {
    std::vector<IntervalIndex> parts; ///< None is empty.

    /// The event that covers the time, or else the nearest one within reach.
    [[nodiscard]] std::optional<EventIndex> eventNear(std::int64_t timeNs,
                                                      std::int64_t reachNs) const;

    [[nodiscard]] bool holds(EventIndex event, std::int64_t startNs) const;

    /// The next or the previous event of the lane, by start and then by index.
    [[nodiscard]] std::optional<EventIndex> neighbour(EventIndex event, std::int64_t startNs,
                                                      bool next) const;
};

} // namespace solverscope
