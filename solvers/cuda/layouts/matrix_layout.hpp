#pragma once

#include "solvers/cuda/layouts/sliced_matrix.hpp"
#include "solvers/cuda/layouts/tiled_matrix.hpp"
#include "solvers/cuda/workspace.hpp"

#include <optional>

namespace solverscope::cuda {

/// Whether the job's matrix is large enough for slices.
bool canBeSliced(const Job& job);

/// Chooses the form in which the kernels read a matrix that does not fit on the chip, and owns it.
class MatrixLayout {
public:
    /// Points the job at that form, if one pays within the job's lifetime.
    MatrixLayout(Job& job, Lifetime lifetime, Index longestRow, Workspace& workspace,
                 const SetUpContext& context);

private:
    void addSlices(Job& job, Mode mode, const SetUpContext& context);
    void addTriangle(Job& job, Lifetime lifetime, Workspace& workspace,
                     const SetUpContext& context);

    std::optional<SlicedMatrix<double>> m_sliced;
    std::optional<TiledMatrix> m_tiled;
    Buffer<double> m_packedTriangle;
};

} // namespace solverscope::cuda
