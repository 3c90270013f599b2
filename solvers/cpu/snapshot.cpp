#include "solvers/cpu/snapshot.hpp"

#include "solvers/core/arguments.hpp"

#include <algorithm>
#include <utility>

namespace solverscope::cpu {
namespace {

/// The costs are roughly in cycles, relative to a value that takes a vector load and a
/// multiply-add.
constexpr SlicingCosts kPanelSlicing{.height = kPanelRows, .scattered = 3, .csr = 4};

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

Snapshot::Snapshot(const MatrixView& a, Preconditioner preconditioner, Kernels kernels)
    : m_values(allocateAligned<double>(static_cast<std::size_t>(a.nnz))), m_operator{a} {
    std::copy_n(a.values, a.nnz, m_values.get());
    m_operator.matrix.values = m_values.get();
    if (a.format == Format::Csr) {
        m_rowStarts.assign(a.rowStarts, a.rowStarts + a.n + 1);
        m_columns.assign(a.columns, a.columns + a.nnz);
        m_operator.matrix.rowStarts = m_rowStarts.data();
        m_operator.matrix.columns = m_columns.data();
        if (auto sliced = sliceMatrix(a, kPanelSlicing)) {
            const std::vector<double> values = std::exchange(sliced->values, {});
            m_sliceValues = allocateAligned<double>(values.size());
            std::ranges::copy(values, m_sliceValues.get());
            m_sliced = std::move(*sliced);
            m_operator.sliced = {m_sliced.slices.data(), m_sliceValues.get(),
                                 m_sliced.indexes.data()};
        }
    } else {
        m_operator.exactlySymmetric = equalsItsTranspose(a);
        if (kernels != Kernels::Blas) {
            const auto n = static_cast<std::size_t>(a.n);
            m_packedTriangle = denseKernels().packTriangle({a.values, n, n});
            m_operator.packedTriangle = m_packedTriangle.get();
        }
    }
    m_operator.largestDiagonal = findLargestDiagonal(a);
    if (usesJacobi(preconditioner)) {
        m_inverseDiagonal = invertDiagonal(a);
        m_operator.inverseDiagonal = m_inverseDiagonal.get();
    }
}

} // namespace solverscope::cpu
