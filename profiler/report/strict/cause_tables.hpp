#pragma once

// Why the sides of an A/B differ, from its traced runs.

#include "profiler/analysis/strict/causes.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

/// Every part of the time. Its caption does not name the hardware.
Table timeSplitTable(const std::vector<TracedDifference>& differences);

/// Only the parts that exceed the noise.
Table causesTable(const std::vector<TracedDifference>& differences);

std::vector<std::string> causeHeadlines(const std::vector<TracedDifference>& differences);

} // namespace solverscope
