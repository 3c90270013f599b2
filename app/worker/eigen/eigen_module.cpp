#include "app/worker/eigen/eigen_solver.hpp"

#include <Eigen/IterativeLinearSolvers>

#include <algorithm>

namespace solverscope {
namespace {

using EigenDense = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using EigenCsr = Eigen::SparseMatrix<double, Eigen::RowMajor, Index>;

/// From about this size on, a dense product is faster with one triangle than with both.
constexpr Index kOneTriangleFrom = 512;
constexpr int kBothTriangles = Eigen::Lower | Eigen::Upper;

template <class Storage, int Triangles, class Conditioner>
class ConjugateGradient final : public EigenSolver {
public:
    ConjugateGradient(const Eigen::Map<const Storage>& a, const Options& options)
        : m_options(options) {
        m_solver.setMaxIterations(options.maxIterations.value_or(-1));
        m_solver.compute(a);
    }

    EigenOutcome solve(const Buffers& buffers) override {
        const Eigen::Index n = m_solver.rows();
        const Eigen::Map<const Eigen::VectorXd> b(buffers.b.data(), n);
        Eigen::Map<Eigen::VectorXd> x(buffers.x.data(), n);
        // Eigen's tolerance is relative only.
        m_solver.setTolerance(std::max(m_options.rtol, m_options.atol / b.norm()));
        if (buffers.x0.empty()) {
            x = m_solver.solve(b);
        } else {
            x = m_solver.solveWithGuess(b, Eigen::Map<const Eigen::VectorXd>(buffers.x0.data(), n));
        }
        return {m_solver.info() == Eigen::Success, m_solver.iterations()};
    }

private:
    Options m_options;
    Eigen::ConjugateGradient<Storage, Triangles, Conditioner> m_solver;
};

template <class Storage, int Triangles = kBothTriangles>
EigenSolver* solverFor(const Eigen::Map<const Storage>& a, const Options& options) {
    if (options.preconditioner == Preconditioner::Jacobi) {
        return new ConjugateGradient<Storage, Triangles, Eigen::DiagonalPreconditioner<double>>(
            a, options);
    }
    return new ConjugateGradient<Storage, Triangles, Eigen::IdentityPreconditioner>(a, options);
}

EigenSolver* makeSolver(const MatrixView& a, const Options& options) {
    if (a.format == Format::Dense) {
        const Eigen::Map<const EigenDense> dense(a.values, a.n, a.n);
        return a.n < kOneTriangleFrom ? solverFor<EigenDense>(dense, options)
                                      : solverFor<EigenDense, Eigen::Lower>(dense, options);
    }
    return solverFor<EigenCsr>({a.n, a.n, a.nnz, a.rowStarts, a.columns, a.values}, options);
}

} // namespace
} // namespace solverscope

extern "C" [[gnu::visibility("default")]] const solverscope::EigenModule* solverscopeEigenModule() {
    static const solverscope::EigenModule module{
        solverscope::makeSolver,
        {EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION},
        SOLVERSCOPE_EIGEN_FLAGS};
    return &module;
}
