#include "solvers/core/arguments.hpp"

#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace solverscope {

void checkSize(Index n) {
    if (n < 1) {
        throw Error(fmt::format("a system needs at least one unknown, but has {}", n));
    }
}

Limits resolveLimits(const MatrixView& a, const Options& options) {
    checkSize(a.n);
    validate(options);
    const bool csr = a.format == Format::Csr;
    if (a.nnz < 0 || (a.nnz > 0 && (a.values == nullptr || (csr && a.columns == nullptr))) ||
        (csr ? a.rowStarts == nullptr : a.nnz != std::int64_t{a.n} * a.n)) {
        throw Error("the matrix view is incomplete; make it with MatrixView::dense or ::csr");
    }
    if (a.nearNullCount < 0 || a.nearNullCount > kMostNearNullVectors ||
        (a.nearNullCount > 0 && a.nearNull == nullptr)) {
        throw Error(fmt::format("a matrix takes from 0 to {} near-null vectors, with their values, "
                                "but this has a count of {}",
                                kMostNearNullVectors, a.nearNullCount));
    }
    // No entry of an SPD matrix exceeds the largest on its diagonal, so that times the row length
    // stands for ‖A‖; and ‖x‖₂ ≤ √n·max|xᵢ|.
    const double rowLength = std::max(1.0, static_cast<double>(a.nnz) / a.n);
    return {.rtol = options.rtol,
            .atol = options.atol,
            .roundingWeight = 2 * DBL_EPSILON * rowLength * std::sqrt(static_cast<double>(a.n)),
            .maxIterations = options.maxIterations.value_or(defaultMaxIterations(a.n)),
            .refresh = options.residualRefresh,
            .explicitForm = options.algorithm == Algorithm::Explicit};
}

void checkSessionSize(Index sessionSize, const MatrixView& a) {
    if (a.n != sessionSize) {
        throw Error(fmt::format("this session is for {} unknowns, but the matrix has {}",
                                sessionSize, a.n));
    }
}

void checkBuffers(Index n, const Buffers& buffers) {
    const auto requireLength = [n](const char* name, std::size_t length) {
        if (length != static_cast<std::size_t>(n)) {
            throw Error(
                fmt::format("{} has {} elements, but the matrix has {} rows", name, length, n));
        }
    };
    const auto overlapsX = [&](const double* other) {
        const std::less<> before;
        return before(other, buffers.x.data() + n) && before(buffers.x.data(), other + n);
    };
    requireLength("b", buffers.b.size());
    requireLength("x", buffers.x.size());
    if (overlapsX(buffers.b.data())) {
        throw Error("x overlaps b; the true residual needs b until the end");
    }
    if (!buffers.x0.empty()) {
        requireLength("x0", buffers.x0.size());
        if (buffers.x0.data() != buffers.x.data() && overlapsX(buffers.x0.data())) {
            throw Error("x0 overlaps a part of x; it has to be x itself or lie apart from it");
        }
    }
}

void throwBadDiagonal(Index row, double value) {
    throw Error(fmt::format(
        "Jacobi and multigrid need a positive diagonal, but row {} (counting from 1) has {}",
        row + 1, value));
}

} // namespace solverscope
