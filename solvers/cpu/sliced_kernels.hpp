#pragma once

#include "solvers/core/multigrid/cycle.hpp"
#include "solvers/cpu/sliced_matrix.hpp"

namespace solverscope::cpu {

/// yᵢ = (A·x)ᵢ for the rows of one part, giving their share of x·y. y needs room for a whole last
/// slice.
double slicedProduct(const SlicedPart<double>& a, const double* x, double* y);

/// A pass of the multigrid cycle, for the rows of one part.
void slicedPass(const SlicedPart<float>& a, const multigrid::CyclePass& pass);

} // namespace solverscope::cpu
