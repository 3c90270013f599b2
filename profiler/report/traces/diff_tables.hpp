#pragma once

#include "profiler/analysis/traces/diff/trace_diff.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

/// Each trace's letter, selection, health and findings.
Table diffTracesTable(const TraceDiff& diff);

/// TraceDiff::figures of one unit, with a column for each trace.
Table diffFiguresTable(const TraceDiff& diff, DiffUnit unit);

/// The calls, kernels and transfers among TraceDiff::entries, in the same order.
Table diffChangesTable(const TraceDiff& diff);

/// The ranges among them, which would outrank the calls that they hold.
Table diffRangesTable(const TraceDiff& diff);

} // namespace solverscope
