#pragma once

// Where the elapsed time of a trace went.

#include "profiler/analysis/traces/trace_stats.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

Table traceAccountTable(const TraceStats& stats);
Table traceGapsTable(const TraceStats& stats);
Table traceStepsTable(const TraceStats& stats);
Table traceCountersTable(const TraceStats& stats);

/// What a report closes with: the typical and the unusual steps, and the findings.
std::vector<std::string> statsSentences(const TraceStats& stats);

} // namespace solverscope
