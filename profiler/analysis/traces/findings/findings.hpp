#pragma once

#include "profiler/trace/trace.hpp"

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

    bool operator==(const Finding&) const = default;
};

} // namespace solverscope
