#pragma once

#include <span>
#include <vector>

namespace solverscope {

/// Two neighbouring stretches of a series, [from, at) and [at, to), whose levels differ.
struct ChangePoint {
    std::size_t from = 0;
    std::size_t at = 0;
    std::size_t to = 0;
    double shift = 0; ///< The median of the second less that of the first.
};

/// Where the level of `values` shifts by at least `smallest`, and by far more than their noise.
/// A level has to hold for two values, so a single outlier is no change.
std::vector<ChangePoint> changePoints(std::span<const double> values, double smallest);

} // namespace solverscope
