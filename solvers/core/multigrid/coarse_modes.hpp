#pragma once

// The near-null modes B of each aggregate are factored as T·R, where the columns of T are
// orthonormal under the diagonal of A. T is the tentative prolongator, and the triangles R are the
// modes of the next level.

#include "solvers/core/multigrid/aggregation.hpp"

namespace solverscope::multigrid {

/// Overwrites the upper triangle of the Gram matrix `r` by its Cholesky factor. A mode that is
/// lost in rounding beside the earlier ones, as on an aggregate of few nodes, gets a row of zeros.
SOLVERSCOPE_PORTABLE void factorGram(double* r, int size) {
    for (int m = 0; m < size; ++m) {
        const double whole = r[m * size + m];
        for (int earlier = 0; earlier < m; ++earlier) {
            for (int c = m; c < size; ++c) {
                r[m * size + c] -= r[earlier * size + m] * r[earlier * size + c];
            }
        }
        const double pivot = r[m * size + m];
        const double factor = pivot > 1e-12 * whole ? 1 / std::sqrt(pivot) : 0;
        for (int c = m; c < size; ++c) {
            r[m * size + c] = factor > 0 ? factor * r[m * size + c] : 0;
        }
    }
}

/// row ← row·R⁻¹, with zeros for the modes that were lost.
SOLVERSCOPE_PORTABLE void divideByFactor(double* row, const double* r, int size) {
    for (int m = 0; m < size; ++m) {
        for (int earlier = 0; earlier < m; ++earlier) {
            row[m] -= row[earlier] * r[earlier * size + m];
        }
        row[m] = r[m * size + m] > 0 ? row[m] / r[m * size + m] : 0;
    }
}

/// Row I lists the nodes of aggregate I.
template <class Executor>
SparseMatrix membersOf(Executor& executor, const Aggregates& found, Index nodes) {
    const Index* aggregates = found.ofNode.data();
    SparseMatrix map(nodes, found.count, executor.memory());
    Index* starts = map.rowStarts.data();
    executor.forEach(nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        starts[i] = aggregates[i] != kNoAggregate ? 1 : 0;
    });
    map.reserve(executor.scan(starts, nodes), executor.memory());
    Index* columns = map.columns.data();
    double* values = map.values.data();
    executor.forEach(nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        if (aggregates[i] != kNoAggregate) {
            columns[starts[i]] = aggregates[i];
            values[starts[i]] = 1;
        }
    });
    return executor.transpose(map.view());
}

template <class Executor>
Buffer<double> findCoarseModes(Executor& executor, LevelView level, const Aggregates& found) {
    const SparseMatrix memberMatrix = membersOf(executor, found, level.nodes());
    const SparseView members = memberMatrix.view();
    const int size = level.modeCount;
    Buffer<double> modes(std::int64_t{found.count} * size * size, executor.memory());
    double* factors = modes.data();
    executor.forEach(found.count, [=] SOLVERSCOPE_ON_DEVICE(Index coarse) {
        double* r = factors + std::int64_t{coarse} * size * size;
        for (int e = 0; e < size * size; ++e) {
            const int m = e / size;
            const int c = e % size;
            double sum = 0;
            for (Index k = members.rowStarts[coarse]; m <= c && k < members.rowStarts[coarse + 1];
                 ++k) {
                const Index first = members.columns[k] * level.blockSize;
                for (Index row = first; row < first + level.blockSize; ++row) {
                    const double root =
                        level.inverseRoots[row] > 0 ? 1 / level.inverseRoots[row] : 0;
                    sum += (root * level.mode(row, m)) * (root * level.mode(row, c));
                }
            }
            r[e] = sum;
        }
        factorGram(r, size);
    });
    return modes;
}

} // namespace solverscope::multigrid
