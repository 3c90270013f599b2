#pragma once

// Checks on what a caller passes in, shared by the back ends. Each throws Error.

#include "solvers/core/policy.hpp"
#include "solverscope/buffers.hpp"
#include "solverscope/error.hpp"
#include "solverscope/matrix.hpp"
#include "solverscope/options.hpp"

namespace solverscope {

/// Checks the sizes and pointers of `a`, without reading through them, and the options.
Limits resolveLimits(const MatrixView& a, const Options& options);

/// Multigrid needs it too, and falls back on Jacobi where it cannot coarsen.
inline bool needsInverseDiagonal(Preconditioner preconditioner) {
    return preconditioner != Preconditioner::None;
}

void checkSize(Index n);
void checkSessionSize(Index sessionSize, const MatrixView& a);
void checkBuffers(Index n, const Buffers& buffers);

[[noreturn]] void throwBadDiagonal(Index row, double value);

} // namespace solverscope
