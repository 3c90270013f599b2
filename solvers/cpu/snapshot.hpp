#pragma once

#include "solvers/cpu/operator.hpp"

namespace solverscope::cpu {

/// Owns what an Operator needs for its preconditioner.
class Preconditioning {
public:
    /// Points `a` at it.
    Preconditioning(Operator& a, Preconditioner preconditioner, int threads);

private:
    AlignedArray<double> m_inverseDiagonal;
    std::unique_ptr<HostMultigrid> m_multigrid;
};

/// An owning copy of a matrix, with everything that can be worked out ahead of a solve.
class Snapshot {
public:
    Snapshot(const MatrixView& a, Preconditioner preconditioner, const Settings& settings);

    [[nodiscard]] const Operator& get() const { return m_operator; }

private:
    Operator m_operator;
    Preconditioning m_preconditioning; ///< First, so that its set-up has memory to itself.
    AlignedArray<double> m_values;
    AlignedArray<Index> m_rowStarts;
    AlignedArray<Index> m_columns;
    std::unique_ptr<SlicedMatrix<double>> m_sliced;
    AlignedArray<double> m_packedTriangle;
};

} // namespace solverscope::cpu
