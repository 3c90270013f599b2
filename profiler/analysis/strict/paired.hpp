#pragma once

// The rule of a paired A/B: an interval on the median of the pairs' ratios that holds however often
// it is looked at.

#include "profiler/analysis/strict/verdict.hpp"

#include <optional>

namespace solverscope {

/// The chance that the interval misses the true ratio after any number of pairs is at most
/// 1 − confidence. Empty if there are too few pairs.
std::optional<Interval> pairedInterval(std::vector<double> ratios, double confidence);

/// The fewest pairs that give an interval.
std::int64_t fewestPairs(double confidence);

/// Like verdictOf, but Faster if the whole interval is below 1.
Verdict pairedVerdictOf(const Interval& interval, double budget);

/// Whether more pairs are of no use to a row. They are if it is inconclusive, or if it looks faster
/// by more than the budget and that is not yet proven.
bool isSettled(Verdict verdict, double ratio, double budget);

/// How many pairs, with the noise of these ratios, settle a row four times in five if its true
/// ratio is `truth`. A truth very close to the budget counts as a quarter of the budget away from
/// it.
std::int64_t pairsNeeded(std::vector<double> ratios, double truth, double budget,
                         double confidence);

} // namespace solverscope
