#pragma once

#include "profiler/model/measurement.hpp"

#include <functional>

namespace solverscope {

/// Solves with the solver's own tolerances multiplied by the argument.
using ScaledSolve = std::function<GatedSolve(double factor)>;

/// The factor with which the solver passes the gate in the fewest iterations. It is `first` if
/// that is as good as any, or if no factor passes. Factors above `loosest` are not tried.
double searchToleranceFactor(const ScaledSolve& solve, double first, double loosest);

} // namespace solverscope
