#pragma once

// Why the sides of an A/B differ, from the parts of their traced runs.

#include "profiler/analysis/row_key.hpp"
#include "profiler/analysis/strict/bootstrap.hpp"

namespace solverscope {

/// One part of the time, as the mean of a side's traced runs, for one repetition.
struct PartChange {
    TimeUse use = TimeUse::Idle;
    std::string name;
    double aMs = 0;
    double bMs = 0;
    double aCount = 0;
    double bCount = 0;
    Interval interval; ///< On B − A, in ms.
    /// Whether the change is at least kSmallestCause, and its whole interval a tenth of that.
    bool isCause = false;

    [[nodiscard]] double changeMs() const { return bMs - aMs; }
};

/// As a share of A's traced time.
inline constexpr double kSmallestCause = 0.01;

struct TracedDifference {
    RowKey key;    ///< Of side B.
    int aRuns = 0; ///< The traced runs that could be used.
    int bRuns = 0;
    std::vector<std::string> problems; ///< Why others could not.
    PartChange total;
    /// They add up to the total. The causes come first, led by the one that moves the time furthest
    /// in the direction of their sum. Empty unless each side has two runs.
    std::vector<PartChange> parts;
};

/// One for each row of an A/B that has several traced runs a side.
std::vector<TracedDifference> tracedDifferences(const Evidence& evidence);

/// Of a row's captures in one side's evidence, the usable one with the median time. Without such a
/// one it is the first with a trace, or null.
const Capture* typicalCapture(const Evidence& side, const RowKey& key);

} // namespace solverscope
