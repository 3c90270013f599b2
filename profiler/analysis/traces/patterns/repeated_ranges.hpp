#pragma once

#include "profiler/analysis/traces/selection.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// A range that does the same thing time after time.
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

/// Of the selection's ranges that hold some of these timed events in at least two occurrences and
/// in more than half of them, the one that holds the most; the selected range if it is one of them.
/// So what happens only while warming up is in no repeated range.
std::optional<RepeatedRange> repeatedRangeHolding(const LinkedTrace& linked,
                                                  const SelectedEvents& selected,
                                                  const std::vector<EventIndex>& events);

} // namespace solverscope
