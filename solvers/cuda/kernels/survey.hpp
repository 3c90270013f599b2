#pragma once

#include "solvers/cuda/workspace.hpp"

namespace solverscope::cuda {

struct MatrixFacts {
    Index longestRow = 0;
    double largestDiagonal = 0; ///< 0 if it is not known.
    bool positiveDiagonal = true;
};

/// Launches one kernel and waits for it.
MatrixFacts surveyMatrix(const Workspace& workspace, const Job& job);

} // namespace solverscope::cuda
