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

/// Throws for a preconditioner other than none or Jacobi, which would otherwise run as none.
inline bool usesJacobi(Preconditioner preconditioner) {
    if (preconditioner != Preconditioner::None && preconditioner != Preconditioner::Jacobi) {
        throw Error("this solver's preconditioners are none and jacobi");
    }
    return preconditioner == Preconditioner::Jacobi;
}

void checkSize(Index n);
void checkSessionSize(Index sessionSize, const MatrixView& a);
void checkBuffers(Index n, const Buffers& buffers);

[[noreturn]] void throwBadDiagonal(Index row, double value);

} // namespace solverscope
