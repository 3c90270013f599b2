#pragma once

#include "solvers/cpu/operator.hpp"

#include <vector>

namespace solverscope::cpu {

/// An owning copy of a matrix, with everything that can be worked out ahead of a solve.
class Snapshot {
public:
    Snapshot(const MatrixView& a, Preconditioner preconditioner, Kernels kernels);

    [[nodiscard]] const Operator& get() const { return m_operator; }

private:
    AlignedArray<double> m_values;
    std::vector<Index> m_rowStarts;
    std::vector<Index> m_columns;
    SlicedMatrix m_sliced; ///< Its values are moved to the next member, which is aligned.
    AlignedArray<double> m_packedTriangle;
    AlignedArray<double> m_sliceValues;
    AlignedArray<double> m_inverseDiagonal;
    Operator m_operator;
};

} // namespace solverscope::cpu
