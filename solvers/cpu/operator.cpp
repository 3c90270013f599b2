#include "solvers/cpu/operator.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/core/rows.hpp"
#include "solvers/cpu/sliced_kernels.hpp"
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

double applyCsr(const Operator& a, int threads, const double* x, double* y) {
    if (a.sliced != nullptr) {
        const auto& parts = a.sliced->parts;
        return sumOverParts(static_cast<int>(parts.size()),
                            [&](int part) { return slicedProduct(parts[part], x, y); });
    }
    const int parts = partsFor(static_cast<std::size_t>(a.matrix.nnz), threads);
    return sumOverParts(parts, [&](int part) {
        return csrProduct(a.matrix, shareOfEntries(sparseView(a.matrix), part, parts), x, y);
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
        return applyCsr(a, settings.threads, x, y);
    }
    if (settings.kernels == Kernels::Blas) {
        blasTriangleProduct(denseRows(a), x, y);
    } else {
        applyTriangle(denseRows(a), settings.threads, workspace, x, y);
    }
    return std::nullopt;
}

AlignedArray<double> invertDiagonal(const MatrixView& a, int threads) {
    const auto n = static_cast<std::size_t>(a.n);
    auto inverse = allocateAligned<double>(n);
    const int bad =
        sumOverShares(n, partsFor(n, threads), [&](std::size_t first, std::size_t count) {
            int found = 0;
            for (std::size_t row = first; row < first + count; ++row) {
                const double value = diagonalEntry(a, static_cast<Index>(row));
                found += value <= 0 ? 1 : 0;
                inverse[row] = 1 / value;
            }
            return found;
        });
    for (Index row = 0; bad > 0 && row < a.n; ++row) {
        if (const double value = diagonalEntry(a, row); value <= 0) {
            throwBadDiagonal(row, value);
        }
    }
    return inverse;
}

double findLargestDiagonal(const MatrixView& a, int threads) {
    const auto n = static_cast<std::size_t>(a.n);
    const int parts = partsFor(n, threads);
    std::array<double, kMaxThreads> largest; // NOLINT(*-member-init): only the first are used.
    forEachPart(parts, [&](int part) {
        const RowRange rows = evenShare(n, part, parts);
        double own = 0;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            own = std::max(own, std::abs(diagonalEntry(a, static_cast<Index>(row))));
        }
        largest[part] = own;
    });
    return *std::max_element(largest.begin(), largest.begin() + parts);
}

} // namespace solverscope::cpu
