#pragma once

#include "profiler/analysis/traces/selection.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// A range whose occurrences repeat the same calls.
struct RepeatedRange {
    std::string name;
    std::int64_t occurrences = 0;
    std::int64_t affected = 0;       ///< The occurrences that hold some of the events.
    std::vector<EventIndex> members; ///< Those occurrences.

    /// "in 9 of the 10 occurrences of 'step'".
    [[nodiscard]] std::string where() const;

    /// Those of the events that start inside.
    [[nodiscard]] std::vector<EventIndex> within(const Trace& trace,
                                                 const std::vector<EventIndex>& events) const;
};

/// A range qualifies if at least two of its occurrences, and more than half, hold some of these
/// timed events, so warm-up work never does. Returns the selected range if that qualifies, and
/// otherwise the one that holds the most events.
std::optional<RepeatedRange> repeatedRangeHolding(const LinkedTrace& linked,
                                                  const SelectedEvents& selected,
                                                  const std::vector<EventIndex>& events);

} // namespace solverscope
