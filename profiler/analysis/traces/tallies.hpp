#pragma once

#include "profiler/analysis/traces/selection.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// The events that share a name. A time is empty if none of them has one.
struct Tally {
    std::string name;
    std::int64_t count = 0;
    std::int64_t timed = 0; ///< How many of them the times cover.
    std::optional<std::int64_t> totalNs;
    std::optional<std::int64_t> minNs;
    std::optional<std::int64_t> maxNs;
    std::optional<std::int64_t> bytes; ///< Empty unless every one has a size.

    bool operator==(const Tally&) const = default;
};

inline constexpr const char* kMemsetTally = "memset";

/// Each list has its longest total first.
struct Tallies {
    std::vector<Tally> calls;     ///< By normalised name. A call counts as in the lifecycle counts.
    std::vector<Tally> kernels;   ///< By name.
    std::vector<Tally> transfers; ///< Copies by direction, such as "host to device", and "memset".
    std::vector<Tally> ranges;    ///< By name, without step numbers.
    std::vector<Tally> classes;   ///< The lifecycle calls again, by the name of their count.

    bool operator==(const Tallies&) const = default;
};

double summedNs(const std::vector<Tally>& tallies);

/// Such as "host to device".
const char* directionText(CopyDirection direction);

/// The totals of a summary-only source are part of the whole trace, and of no other selection.
Tallies tallyEvents(const LinkedTrace& linked, const SelectedEvents& selected);

} // namespace solverscope
