#pragma once

// The documents of `trace stats --json` and `trace diff --json`: see docs/trace-analysis.md.

#include "profiler/analysis/traces/diff/trace_diff.hpp"
#include "profiler/analysis/traces/ranks/rank_comparison.hpp"

#include <string>

namespace solverscope {

std::string statsJson(const TraceStats& stats);
std::string ranksJson(const RankComparison& comparison);
std::string diffJson(const TraceDiff& diff);

} // namespace solverscope
