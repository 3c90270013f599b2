#pragma once

// The set-up of multigrid is written once, as passes in which every row or node works by itself.
// A back end supplies an Executor, and all the arrays are in that back end's memory:
//
//   memory(), keptMemory()    resources for the Buffers of the set-up, and for those of the cycle
//   forEach(n, body)          body(i) for each i, in any order or all at once
//   sum(n, body)              the same, giving the sum of the integers that it returns
//   scan(counts, n)           turns n counts into n + 1 starts, and gives the last
//   multiply(a, b, rules)     the product, or nothing if it breaks a limit
//   transpose(a)
//   layOut(a, scaling)        a Layout: the scaled matrix in FP32, as the cycle reads it
//   range(name)               an object that names a step for a profiler while it lives
//
// No result depends on the order in which the rows run, or on the number of threads.

#include "solvers/core/rows.hpp"
#include "solvers/core/sparse.hpp"

namespace solverscope::multigrid {

/// A level as the set-up sees it. Its unknowns come in nodes of `blockSize`, which stay together.
struct LevelView {
    SparseView a;
    int blockSize = 1;
    int modeCount = 1;
    /// Rows of `modeCount` near-null values. If null, mode m is 1 in unknown m of each node.
    const double* modes = nullptr;
    /// 1/√aᵢᵢ, or 0 for an unknown that the level leaves out.
    const double* inverseRoots = nullptr;

    [[nodiscard]] SOLVERSCOPE_PORTABLE Index nodes() const { return a.rows / blockSize; }
    [[nodiscard]] SOLVERSCOPE_PORTABLE bool isScalar() const {
        return blockSize == 1 && modeCount == 1;
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE double mode(Index row, int m) const {
        return modes != nullptr                         ? modes[std::int64_t{row} * modeCount + m]
               : blockSize == 1 || row % blockSize == m ? 1
                                                        : 0;
    }
};

/// The cycle works on Â = S·A·S, where S = diag(`scale`). Each sᵢ⁻² is a weighted sum of |aᵢⱼ|
/// that bounds A from above, so the eigenvalues of Â are at most 1 without an estimate, and its
/// entries suit FP32 whatever the units of A.
struct LevelScales {
    Buffer<double> inverseRoots;
    Buffer<double> scale;
    Buffer<double> inverseScale;
};

/// An unknown whose diagonal is not above `floor` is left out.
template <class Executor>
LevelScales scalesOf(Executor& executor, SparseView a, double floor,
                     std::pmr::memory_resource& scaleMemory) {
    LevelScales scales{
        {a.rows, executor.memory()}, {a.rows, scaleMemory}, {a.rows, executor.memory()}};
    double* inverseRoots = scales.inverseRoots.data();
    double* scale = scales.scale.data();
    double* inverseScale = scales.inverseScale.data();
    const MatrixView square = MatrixView::csr(a.rows, a.entries, a.rowStarts, a.columns, a.values);
    executor.forEach(a.rows, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        const double diagonal = diagonalEntry(square, i);
        inverseRoots[i] = diagonal > floor ? 1 / std::sqrt(diagonal) : 0;
    });
    executor.forEach(a.rows, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        double sum = 0;
        for (Index k = a.rowStarts[i]; k < a.rowStarts[i + 1]; ++k) {
            sum += std::fabs(a.values[k]) * inverseRoots[a.columns[k]];
        }
        const bool kept = inverseRoots[i] > 0;
        inverseScale[i] = kept ? std::sqrt(sum / inverseRoots[i]) : 0;
        scale[i] = kept ? 1 / inverseScale[i] : 0;
    });
    return scales;
}

} // namespace solverscope::multigrid
