#pragma once

// The sentences of a diff, made from its figures and entries.

#include "profiler/analysis/traces/diff/trace_diff.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {

/// By more than a tenth of the larger.
inline bool differMarkedly(double a, double b) {
    return std::abs(a - b) > 0.1 * std::max(a, b);
}

/// The largest effect first.
std::vector<DiffCause> differenceCauses(const TraceDiff& diff, std::size_t first,
                                        std::size_t second, double workRatio);

DiffExplanation explainDifference(const TraceDiff& diff, std::size_t first, std::size_t second);

std::vector<std::string> diffCaveats(const TraceDiff& diff);

} // namespace solverscope
