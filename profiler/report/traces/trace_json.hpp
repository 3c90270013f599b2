#pragma once

// The documents of `trace stats --json` and `trace diff --json`: see docs/trace-analysis.md.

#include "profiler/analysis/traces/diff/trace_diff.hpp"

#include <string>

namespace solverscope {

std::string statsJson(const TraceStats& stats);
std::string diffJson(const TraceDiff& diff);

} // namespace solverscope
