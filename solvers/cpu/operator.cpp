#include "solvers/cpu/operator.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/core/rows.hpp"
#include "solvers/cpu/team.hpp"

namespace solverscope::cpu {
namespace {

DenseRows denseRows(const Operator& a) {
    const auto n = static_cast<std::size_t>(a.matrix.n);
    return {a.matrix.values, n, n, a.packedTriangle};
}

void applyTriangle(const DenseRows& a, int threads, const Workspace& workspace, const double* x,
                   double* y) {
    // The threads get equal areas. Each adds to the rows above its own, in a private vector.
    const int parts = partsFor(a.n * a.n / 2, threads);
    const auto share = [&](int part) {
        return RowRange{panelBoundary(a.n, std::sqrt(static_cast<double>(part) / parts)),
                        panelBoundary(a.n, std::sqrt(static_cast<double>(part + 1) / parts))};
    };
    forEachPart(parts, [&](int part) {
        denseKernels().triangleProduct(a, share(part), x,
                                       part + 1 == parts ? y : workspace.partialProduct(part + 1));
    });
    for (int part = 0; part + 1 < parts; ++part) {
        simdVectorKernels().axpy(share(part).end, 1, workspace.partialProduct(part + 1), y);
    }
}

double applyCsr(const MatrixView& a, const SlicedView& sliced, int threads, const double* x,
                double* y) {
    // The threads get equal numbers of entries.
    const int parts = partsFor(static_cast<std::size_t>(a.nnz), threads);
    const auto firstRow = [&](int part) {
        const Index* row = part == 0       ? a.rowStarts
                           : part == parts ? a.rowStarts + a.n
                                           : std::lower_bound(a.rowStarts, a.rowStarts + a.n,
                                                              a.nnz * part / parts);
        const auto index = static_cast<std::size_t>(row - a.rowStarts);
        return part == parts ? index : index / kPanelRows * kPanelRows;
    };
    return sumOverParts(parts, [&](int part) {
        const RowRange rows{firstRow(part), firstRow(part + 1)};
        return sliced.slices != nullptr ? slicedProduct(sliced, rows, x, y)
                                        : csrProduct(a, rows, x, y);
    });
}

} // namespace

void applyExactly(const Operator& a, const Settings& settings, const Workspace& workspace,
                  const double* x, double* y) {
    if (a.matrix.format == Format::Csr || a.exactlySymmetric) {
        apply(a, settings, workspace, x, y);
        return;
    }
    const DenseRows rows = denseRows(a);
    if (settings.kernels == Kernels::Blas) {
        blasProduct(rows, x, y);
        return;
    }
    const int parts = partsFor(rows.n * rows.n, settings.threads);
    forEachPart(parts, [&](int part) {
        denseKernels().product(rows, evenShare(rows.n, part, parts), x, y);
    });
}

std::optional<double> apply(const Operator& a, const Settings& settings, const Workspace& workspace,
                            const double* x, double* y) {
    if (a.matrix.format == Format::Csr) {
        return applyCsr(a.matrix, a.sliced, settings.threads, x, y);
    }
    if (settings.kernels == Kernels::Blas) {
        blasTriangleProduct(denseRows(a), x, y);
    } else {
        applyTriangle(denseRows(a), settings.threads, workspace, x, y);
    }
    return std::nullopt;
}

AlignedArray<double> invertDiagonal(const MatrixView& a) {
    auto inverse = allocateAligned<double>(static_cast<std::size_t>(a.n));
    for (Index row = 0; row < a.n; ++row) {
        const double value = diagonalEntry(a, row);
        if (value <= 0) {
            throwBadDiagonal(row, value);
        }
        inverse[row] = 1 / value;
    }
    return inverse;
}

double findLargestDiagonal(const MatrixView& a) {
    double largest = 0;
    for (Index row = 0; row < a.n; ++row) {
        largest = std::max(largest, std::abs(diagonalEntry(a, row)));
    }
    return largest;
}

} // namespace solverscope::cpu
