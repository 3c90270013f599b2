#pragma once

#include "solvers/core/multigrid/cycle.hpp"
#include "solvers/cuda/layouts/sliced_matrix.hpp"

namespace solverscope::cuda {

multigrid::Multigrid<SlicedMatrix<float>> setUpMultigrid(const MatrixView& a,
                                                         const SetUpContext& context);

} // namespace solverscope::cuda
