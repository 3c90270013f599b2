#pragma once

#include "profiler/analysis/traces/ranks/rank_comparison.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

Table ranksTable(const RankComparison& comparison);

/// The longest wait first.
Table collectivesTable(const RankComparison& comparison);

/// Which rank the others wait for, after what limits that conclusion.
std::vector<std::string> rankSentences(const RankComparison& comparison);

} // namespace solverscope
