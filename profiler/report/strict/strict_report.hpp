#pragma once

#include "profiler/analysis/strict/causes.hpp"
#include "profiler/analysis/strict/comparison.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

/// The verdict, every regression and failure, and the caveats.
std::vector<std::string> strictHeadlines(const Comparison& comparison);

/// The noise floor of a self-test, and the blocks that the budget needs.
std::vector<std::string> noiseHeadlines(const Comparison& comparison);

/// The strict table as JSON, with the verdicts, `headlines` and any causes beside its rows.
std::string comparisonJson(const Comparison& comparison, const std::vector<std::string>& headlines,
                           const std::vector<TracedDifference>& traced = {});

} // namespace solverscope
