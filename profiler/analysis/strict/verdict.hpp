#pragma once

#include "profiler/analysis/strict/bootstrap.hpp"

#include <string>

namespace solverscope {

/// From best to worst, so that a batch takes the maximum.
enum class Verdict { Faster, Within, Inconclusive, Regression, Failed };

/// `interval` is on B/A, and `budget` a fraction such as 0.05.
Verdict verdictOf(const Interval& interval, double budget);

/// "faster", "within 5%", "inconclusive", "regression" or "comparison failed".
std::string verdictText(Verdict verdict, double budget);

/// Such as "2.5%".
std::string percentText(double fraction);

} // namespace solverscope
