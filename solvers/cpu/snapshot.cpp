#include "solvers/cpu/snapshot.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/cpu/team.hpp"

#include <algorithm>

namespace solverscope::cpu {
namespace {

template <class T>
AlignedArray<T> copyOf(const T* source, std::int64_t count, int threads) {
    const auto n = static_cast<std::size_t>(count);
    auto copy = allocateAligned<T>(n);
    forEachShare(n, partsFor(n, threads), [&](std::size_t first, std::size_t share) {
        std::copy_n(source + first, share, copy.get() + first);
    });
    return copy;
}

bool equalsItsTranspose(const MatrixView& a) {
    const auto n = static_cast<std::size_t>(a.n);
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (a.values[i * n + j] != a.values[j * n + i]) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Preconditioning::Preconditioning(Operator& a, Preconditioner preconditioner, int threads) {
    if (needsInverseDiagonal(preconditioner)) {
        m_inverseDiagonal = invertDiagonal(a.matrix, threads);
        a.inverseDiagonal = m_inverseDiagonal.get();
    }
    if (preconditioner == Preconditioner::Amg) {
        m_multigrid = std::make_unique<HostMultigrid>(a.matrix, threads);
        a.multigrid = m_multigrid.get();
    }
}

Snapshot::Snapshot(const MatrixView& a, Preconditioner preconditioner, const Settings& settings)
    : m_operator{a}, m_preconditioning(m_operator, preconditioner, settings.threads),
      m_values(copyOf(a.values, a.nnz, settings.threads)) {
    if (a.format == Format::Csr) {
        m_rowStarts = copyOf(a.rowStarts, a.n + std::int64_t{1}, settings.threads);
        m_columns = copyOf(a.columns, a.nnz, settings.threads);
        m_sliced =
            std::make_unique<SlicedMatrix<double>>(sparseView(a), Scaling{}, settings.threads);
        m_operator.sliced = m_sliced.get();
    } else {
        m_operator.exactlySymmetric = equalsItsTranspose(a);
        if (settings.kernels != Kernels::Blas) {
            const auto n = static_cast<std::size_t>(a.n);
            m_packedTriangle = denseKernels().packTriangle({a.values, n, n});
            m_operator.packedTriangle = m_packedTriangle.get();
        }
    }
    m_operator.matrix = {a.format, a.n, a.nnz, m_values.get(), m_rowStarts.get(), m_columns.get()};
    m_operator.largestDiagonal = findLargestDiagonal(a, settings.threads);
}

} // namespace solverscope::cpu
