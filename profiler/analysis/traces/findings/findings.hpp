#pragma once

#include "profiler/analysis/traces/account/loss_cause.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// Something in a trace that costs time or memory and can be avoided.
struct Finding {
    std::string code; ///< Stable, for scripts: "repeated_allocation".
    std::string title;
    std::string message; ///< What happens, with its numbers.
    std::string remedy;

    /// The instrumented time involved. Findings overlap, so these do not add up.
    std::optional<std::int64_t> timeNs;
    std::vector<EventIndex> events; ///< What to look at, ascending.

    std::optional<LossCause> cause; ///< The part of the time account that it is about.
    /// What removing the cause could save at most. No instant counts for two findings.
    std::optional<double> savingNs;
    bool minor = false; ///< It could save under 1%, so reports fold it away.
    std::string place;  ///< The operator, line or range with the most of that time.
    std::string source; ///< The line alone.

    bool operator==(const Finding&) const = default;
};

} // namespace solverscope
