#pragma once

#include "solvers/core/multigrid/level.hpp"

namespace solverscope::multigrid {

inline constexpr Index kMostCoarsestUnknowns = 128;

/// The triangle W with WᵀW = Â⁻¹. Unlike an inverse, that product stays positive definite when W
/// is rounded to FP32. An unknown whose pivot is not above `floor`, as in a singular or indefinite
/// matrix, is taken as uncoupled.
template <class Executor>
SparseMatrix inverseFactor(Executor& executor, SparseView a, const double* scale, double floor) {
    const Index n = a.rows;
    const Buffer<double> storage(std::int64_t{2} * n * n, executor.memory());
    double* reduced = storage.data();
    double* steps = reduced + std::ptrdiff_t{n} * n;
    executor.forEach(n, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        for (Index j = 0; j < n; ++j) {
            reduced[i * n + j] = 0;
            steps[i * n + j] = i == j ? 1 : 0;
        }
        for (Index k = a.rowStarts[i]; k < a.rowStarts[i + 1]; ++k) {
            reduced[i * n + a.columns[k]] =
                Scaling{scale, scale}.apply(a.values[k], i, a.columns[k]);
        }
    });
    // Gaussian elimination, with each step repeated on the identity. Step k never writes row k or
    // column k of the reduced matrix, which are all that it shares.
    for (Index k = 0; k + 1 < n; ++k) {
        executor.forEach((n - k - 1) * n, [=] SOLVERSCOPE_ON_DEVICE(Index e) {
            const Index i = k + 1 + e / n;
            const Index j = e % n;
            if (const double pivot = reduced[k * n + k]; pivot > floor) {
                double* matrix = j > k ? reduced : steps;
                matrix[i * n + j] -= reduced[i * n + k] / pivot * matrix[k * n + j];
            }
        });
    }
    SparseMatrix w(n, n, executor.memory());
    w.reserve(n * (n + 1) / 2, executor.memory());
    Index* starts = w.rowStarts.data();
    Index* columns = w.columns.data();
    double* values = w.values.data();
    executor.forEach(n + 1, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        starts[i] = i * (i + 1) / 2;
        for (Index j = 0; i < n && j <= i; ++j) {
            const double pivot = reduced[i * n + i];
            columns[starts[i] + j] = j;
            values[starts[i] + j] = pivot > floor ? steps[i * n + j] / std::sqrt(pivot)
                                    : i == j      ? 1
                                                  : 0;
        }
    });
    return w;
}

} // namespace solverscope::multigrid
