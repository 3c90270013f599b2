#pragma once

#include "profiler/analysis/traces/trace_stats.hpp"
#include "profiler/report/traces/trace_cells.hpp"

#include <string>

namespace solverscope {

/// One row per lifecycle count, with the trace's health in the notes.
Table traceCountsTable(const TraceSummary& summary);
Table traceCountsTable(const TraceStats& stats);

/// Their rows are those of TraceStats::tallies, in the same order.
Table traceCallsTable(const TraceStats& stats);
Table traceKernelsTable(const TraceStats& stats);
Table traceTransfersTable(const TraceStats& stats);
Table traceRangesTable(const TraceStats& stats);

Table traceGpuTable(const TraceStats& stats);
Table traceMemoryTable(const TraceStats& stats);

Table traceMemoryCurveTable(const TraceStats& stats);

/// Its rows are TraceStats::findings, in the same order.
Table traceFindingsTable(const TraceStats& stats);

/// "the 10 occurrences of the range 'repetition'".
std::string selectionText(const TraceStats& stats);

/// "cuda-native on dense-64 (session, device)", as far as the trace says.
std::string subjectText(const TraceSummary& summary);

} // namespace solverscope
