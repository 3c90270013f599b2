#pragma once

#include "solvers/core/multigrid/cycle.hpp"
#include "solvers/cpu/sliced_matrix.hpp"

namespace solverscope::cpu {

/// The multigrid preconditioner on the CPU. It keeps nothing of the matrix that it was given.
class HostMultigrid {
public:
    HostMultigrid(const MatrixView& a, int threads);

    /// False where coarsening does not pay, so that Jacobi has to serve.
    [[nodiscard]] bool hasCycle() const { return !m_multigrid.passes.empty(); }

    /// Finds z = M⁻¹r and gives r·z. The cycle takes r times `cycleScale`.
    double cycle(const double* r, double cycleScale) const;

    /// x = x + stepLength·p; p = z + β·p, with the z of the last cycle.
    void advance(const Coefficients& c, double* p, double* x) const;

    [[nodiscard]] Hierarchy timedHierarchy() const;

private:
    void run(const multigrid::CyclePass& pass) const;

    std::size_t m_n;
    int m_parts;
    multigrid::Multigrid<SlicedMatrix<float>> m_multigrid;
};

} // namespace solverscope::cpu
