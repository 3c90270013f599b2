#pragma once

#include "profiler/analysis/traces/linked_trace.hpp"

#include <string>
#include <variant>
#include <vector>

namespace solverscope {

struct WholeTrace {
    bool operator==(const WholeTrace&) const = default;
};

/// The calls that belong to an NVTX range, and the work that they launched: see eventsInRange().
struct NamedRange {
    std::string name;

    bool operator==(const NamedRange&) const = default;
};

/// [startNs, endNs) on the trace's clock. An event belongs to the window in which it starts, so the
/// counts of neighbouring windows add up; busy time is cut at the edges.
struct TimeWindow {
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;

    auto operator<=>(const TimeWindow&) const = default;
};

using TraceSelection = std::variant<WholeTrace, NamedRange, TimeWindow>;

/// The range that the capture was made to measure, or else the whole trace.
TraceSelection defaultSelection(const Trace& trace);

struct SelectedEvents {
    TraceSelection selection;
    std::vector<bool> chosen;            ///< For each event of the trace.
    std::vector<EventIndex> calls;       ///< The chosen lifecycle calls that have a time.
    std::vector<EventIndex> occurrences; ///< Of a named range.

    /// The time that the selection lasts, in disjoint ascending pieces. A whole trace lasts from
    /// its first CUDA call or work to its last, and a range until the work it launched has ended.
    std::vector<TimeWindow> stretches;

    [[nodiscard]] bool whole() const { return std::holds_alternative<WholeTrace>(selection); }
    [[nodiscard]] bool inRange() const { return std::holds_alternative<NamedRange>(selection); }
    [[nodiscard]] std::int64_t elapsedNs() const;
};

SelectedEvents selectEvents(const LinkedTrace& linked, const TraceSelection& selection);

} // namespace solverscope
