#pragma once

#include "profiler/analysis/traces/diff/trace_diff.hpp"

namespace solverscope {

/// The kernels of each side, with one name for those that stand for each other. A kernel that not
/// every side has is matched by its base name and its operator, or else by its class and operator.
std::vector<std::vector<Tally>> matchKernels(const std::vector<DiffSide>& sides);

/// How many times as much work the second trace does as the first, if the counts of their kernels
/// agree on a ratio that is not about 1.
std::optional<double> workRatio(const TraceDiff& diff, std::size_t first, std::size_t second);

} // namespace solverscope
