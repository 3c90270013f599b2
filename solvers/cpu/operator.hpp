#pragma once

#include "solvers/cpu/multigrid.hpp"
#include "solvers/cpu/workspace.hpp"

#include <optional>

namespace solverscope::cpu {

struct Operator {
    MatrixView matrix;
    const SlicedMatrix<double>* sliced = nullptr; ///< The same CSR matrix, which is faster so.
    const double* packedTriangle = nullptr;       ///< Of a dense matrix, for the SIMD kernels.
    /// If so, true residuals too may read one triangle of a dense matrix.
    bool exactlySymmetric = false;
    std::optional<double> largestDiagonal;
    const double* inverseDiagonal = nullptr; ///< Null without a preconditioner.
    const HostMultigrid* multigrid = nullptr;
};

/// y = A·x for the matrix exactly as it was given.
void applyExactly(const Operator& a, const Settings& settings, const Workspace& workspace,
                  const double* x, double* y);

/// y = A·x, reading one triangle of a dense matrix. Gives x·y if that came with the same pass.
std::optional<double> apply(const Operator& a, const Settings& settings, const Workspace& workspace,
                            const double* x, double* y);

/// Throws Error if the diagonal is not positive.
AlignedArray<double> invertDiagonal(const MatrixView& a, int threads);

double findLargestDiagonal(const MatrixView& a, int threads);

} // namespace solverscope::cpu
