#pragma once

#include "profiler/analysis/medians.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

/// The levels of one multigrid.
Table levelsTable(const Hierarchy& hierarchy);

/// How the levels end, as a sentence without its full stop.
std::string hierarchyText(const Hierarchy& hierarchy);

/// The levels of every row that has a multigrid.
Table hierarchyTable(const Evidence& evidence);

/// One sentence for each case on which multigrid fell back on Jacobi.
std::vector<std::string> hierarchyHeadlines(const std::vector<MedianRow>& rows);

} // namespace solverscope
