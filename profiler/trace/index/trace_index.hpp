#pragma once

#include "profiler/trace/index/lane_index.hpp"

#include <map>
#include <stop_token>
#include <string>

namespace solverscope {

enum class RowKind : std::uint8_t { Ranges, Operations, Calls, Work };

/// One kind of event of one track, in as many lanes as its overlaps need.
struct TrackRow {
    TrackId track{};
    RowKind kind = RowKind::Calls;
    std::size_t firstLane = 0;
    std::size_t laneCount = 0;
    std::size_t eventCount = 0;
};

/// A trace, arranged for drawing and then frozen. Every timed event has a place in a lane, except
/// for allocations and releases, which belong to the memory curve.
class TraceIndex {
public:
    /// The trace must outlive the index. After a stop request, the index may be incomplete. Throws
    /// Error if the events span more than 2⁶¹ ns, so that its users can add times freely.
    explicit TraceIndex(const Trace& trace, const std::stop_token& stop = {},
                        KernelColours colours = {});

    [[nodiscard]] const Trace& trace() const { return *m_trace; }

    /// By process: the thread with the most calls, the streams, and then the other threads.
    [[nodiscard]] const std::vector<TrackRow>& rows() const { return m_rows; }
    [[nodiscard]] const std::vector<LaneIndex>& lanes() const { return m_lanes; }

    /// From the first start to the last end. Empty if no event has a time.
    [[nodiscard]] std::optional<TimeSlice> extent() const { return m_extent; }
    [[nodiscard]] std::size_t untimedCount() const { return m_untimed; }

    [[nodiscard]] bool hasLane(EventIndex event) const;
    /// This searches the lanes of the event's row.
    [[nodiscard]] std::optional<std::size_t> laneOf(EventIndex event) const;
    [[nodiscard]] std::size_t rowOfLane(std::size_t lane) const;

    /// Here and below, `colours` take the place of the index's own unless they are empty.
    [[nodiscard]] Activity activityOf(EventIndex event, const KernelColours& colours = {}) const;
    [[nodiscard]] TimeSlice sliceOf(EventIndex event) const;

    /// For a call, the device work that it launched; for device work, the calls that launched it.
    /// In order of start.
    [[nodiscard]] std::vector<EventIndex> linkedTo(EventIndex event) const;

    /// The slice, lengthened until the work of the last calls in it has ended.
    [[nodiscard]] TimeSlice withLaunchedWork(TimeSlice slice) const;

    /// The timed occurrences of each NVTX range, whatever their step numbers, in order of start.
    [[nodiscard]] const std::map<std::string, std::vector<EventIndex>>& ranges() const {
        return m_ranges;
    }

    /// The same lanes with only the wanted events.
    [[nodiscard]] std::vector<LaneIndex> lanesOf(const std::vector<bool>& wanted,
                                                 const KernelColours& colours = {}) const;

private:
    [[nodiscard]] LaneIndex makeLane(std::span<const EventIndex> events,
                                     const KernelColours& colours = {}) const;
    void addRow(TrackId track, RowKind kind, std::vector<EventIndex> events);
    void indexLinks();

    const Trace* m_trace;
    KernelColours m_colours;
    std::vector<Activity> m_callActivities; ///< By event.
    std::vector<TrackRow> m_rows;
    std::vector<LaneIndex> m_lanes;
    std::vector<EventIndex> m_correlated; ///< In order of correlation key.
    std::map<std::string, std::vector<EventIndex>> m_ranges;
    std::optional<TimeSlice> m_extent;
    std::size_t m_untimed = 0;
};

} // namespace solverscope
