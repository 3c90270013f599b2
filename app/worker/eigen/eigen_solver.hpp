#pragma once

// Eigen chooses its vector width when it is compiled. So that `eigen-cg` gets the same width as our
// kernels, it is built once for each instruction set, into modules that the worker loads.

#include "solverscope/buffers.hpp"
#include "solverscope/matrix.hpp"
#include "solverscope/options.hpp"

namespace solverscope {

struct EigenOutcome {
    bool converged = false;
    std::int64_t iterations = 0;
};

/// Eigen::ConjugateGradient after compute(). It borrows the matrix.
class EigenSolver {
public:
    virtual ~EigenSolver() = default;
    virtual EigenOutcome solve(const Buffers& buffers) = 0;
};

struct EigenModule {
    /// The caller owns the result.
    EigenSolver* (*makeSolver)(const MatrixView& a, const Options& options);
    int version[3];
    const char* flags;
};

/// The one symbol of a module: a function that takes nothing and gives an EigenModule pointer.
inline constexpr const char* kEigenEntryPoint = "solverscopeEigenModule";

} // namespace solverscope
