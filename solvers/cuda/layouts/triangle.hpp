#pragma once

#include "solvers/cuda/layouts/set_up_context.hpp"
#include "solvers/cuda/layouts/views.hpp"

namespace solverscope::cuda {

/// The triangle of a dense matrix for so many blocks, without its arrays.
TriangleView planTriangle(Index n, int mostBlocks);

/// The doubles that its sums need, and the view with its sums at `memory`.
std::size_t sumCount(const TriangleView& triangle);
TriangleView withSums(TriangleView triangle, double* memory);

/// Makes the packed copy, points `triangle` at it, and finds out whether it is exact.
Buffer<double> packTriangle(TriangleView& triangle, const double* matrix,
                            const SetUpContext& context);

} // namespace solverscope::cuda
