#pragma once

#include "profiler/analysis/strict/comparison.hpp"

namespace solverscope {

/// What a row of a self-test, whose true ratio is 1, says about the machine. All are fractions.
struct Noise {
    double betweenProcesses = 0; ///< The standard deviation of the log process medians.
    double floor = 0;            ///< How far from 1 the interval reaches.
    /// The blocks per side for identical code to be within the budget in 80% of runs.
    std::int64_t blocksNeeded = 0;
};

/// Empty if the row has no interval, or fewer than two processes a side.
std::optional<Noise> noiseOf(const StrictRow& row, double budget);

struct TimeToSettle {
    double spentSeconds = 0;
    double moreSeconds = 0;
};

/// What would probably settle an inconclusive paired A/B, given its noise. Empty for any other.
std::optional<TimeToSettle> timeToSettle(const Comparison& comparison);

} // namespace solverscope
