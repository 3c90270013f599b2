#pragma once

#include "profiler/analysis/trend/trend.hpp"

namespace solverscope {

/// The logarithm of each point's time, apart from a constant. Between two A/Bs that share a
/// program, it moves by what their ratios say, so that changes in the machine's speed cancel.
std::vector<double> logLevels(std::span<const TrendPoint> points);

} // namespace solverscope
