#pragma once

// Which operators, frames and kinds of kernel the GPU's time belongs to.

#include "profiler/analysis/traces/trace_stats.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

Table traceOperatorsTable(const TraceStats& stats);
Table traceInputShapesTable(const TraceStats& stats);

Table traceTopDownTable(const TraceStats& stats);
Table traceBottomUpTable(const TraceStats& stats);

/// One row for each stack, in the folded form that flame graphs are drawn from.
Table traceFlameTable(const TraceStats& stats);

Table traceKernelClassesTable(const TraceStats& stats);
Table traceBaseNamesTable(const TraceStats& stats);
Table traceLaunchesTable(const TraceStats& stats);
Table traceHistogramTable(const TraceStats& stats);

} // namespace solverscope
