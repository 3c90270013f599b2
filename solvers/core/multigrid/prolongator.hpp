#pragma once

// P = (I − ω·A)·T, with a weight ω for each row. A weak coupling counts as if its node were in the
// row's own aggregate. That keeps P sparse, and P still reproduces the modes wherever A·B = 0.

#include "solvers/core/multigrid/coarse_modes.hpp"

namespace solverscope::multigrid {

/// The aggregates that one node interpolates from, its own first.
struct Sources {
    /// Further strong couplings count as weak, which bounds the work of the coarse product.
    static constexpr int kMost = 8;

    Index aggregates[kMost];
    int count = 1;

    SOLVERSCOPE_PORTABLE explicit Sources(Index own) { aggregates[0] = own; }

    /// The place of the aggregate behind a coupling, which is added if it is new.
    SOLVERSCOPE_PORTABLE int add(Index source, float weight) {
        if ((weight == 0) | (source == kNoAggregate) | (source == aggregates[0])) {
            return 0;
        }
        for (int place = 1; place < count; ++place) {
            if (aggregates[place] == source) {
                return place;
            }
        }
        if (count == kMost) {
            return 0;
        }
        aggregates[count] = source;
        return count++;
    }

    /// Where a source stands among them in ascending order.
    [[nodiscard]] SOLVERSCOPE_PORTABLE int rankOf(int place) const {
        int rank = 0;
        for (int k = 0; k < count; ++k) {
            rank += aggregates[k] < aggregates[place] ? 1 : 0;
        }
        return rank;
    }
};

/// `Scalar` tells the compiler that there is one unknown to a node and one mode.
template <bool Scalar>
struct ProlongatorRows {
    LevelView level;
    CouplingView graph;
    const Index* ofNode;
    const double* factors;
    const Index* rowStarts;
    Index* columns;
    double* values;
    double damping;

    /// Each of these adds aᵢⱼ·Bⱼ to the sums of the source that it belongs to, and gives a bound on
    /// the size of the row without its weak couplings.
    SOLVERSCOPE_PORTABLE double addEntries(Index row, Sources& sources, double* sums) const {
        const SparseView& a = level.a;
        double strongSize = 0;
        double weakSum = 0;
        for (Index k = a.rowStarts[row]; k < a.rowStarts[row + 1]; ++k) {
            const double pull = a.values[k] * level.mode(a.columns[k], 0);
            const double strongPull = pull * static_cast<int>(graph.weights[k] != 0);
            sums[sources.add(ofNode[a.columns[k]], graph.weights[k])] += pull;
            strongSize += std::fabs(strongPull);
            weakSum += pull - strongPull;
        }
        return (strongSize + std::fabs(weakSum)) / std::fabs(level.mode(row, 0));
    }

    SOLVERSCOPE_PORTABLE double addBlocks(Index node, Index row, Sources& sources,
                                          double* sums) const {
        const SparseView& a = level.a;
        double strongSize = 0;
        Index k = a.rowStarts[row];
        for (Index edge = graph.starts[node]; edge < graph.starts[node + 1]; ++edge) {
            const Index neighbour = graph.neighbours[edge];
            const Index first = neighbour * level.blockSize;
            const int start = sources.add(ofNode[neighbour], graph.weights[edge]) * level.modeCount;
            double* block = sums + start;
            double size = 0;
            for (; k < a.rowStarts[row + 1] && a.columns[k] < first + level.blockSize; ++k) {
                const Index j = a.columns[k];
                size += std::fabs(a.values[k]) * level.inverseRoots[j];
                if (level.modes == nullptr) {
                    block[j - first] += a.values[k];
                }
                for (int m = 0; level.modes != nullptr && m < level.modeCount; ++m) {
                    block[m] += a.values[k] * level.mode(j, m);
                }
            }
            strongSize += size * ((graph.weights[edge] != 0) | (neighbour == node));
        }
        return strongSize / level.inverseRoots[row];
    }

    SOLVERSCOPE_PORTABLE void operator()(Index row) const {
        const int size = Scalar ? 1 : level.modeCount;
        const Index node = Scalar ? row : row / level.blockSize;
        if (ofNode[node] == kNoAggregate) {
            return;
        }
        Sources sources(ofNode[node]);
        double sums[Sources::kMost * (Scalar ? 1 : kMostNearNullVectors)] = {};
        const double bound =
            Scalar ? addEntries(row, sources, sums) : addBlocks(node, row, sources, sums);
        const double weight = bound > 0 ? damping / bound : 0;
        for (int place = 0; place < sources.count; ++place) {
            const Index source = sources.aggregates[place];
            const Index start = rowStarts[row] + sources.rankOf(place) * size;
            const bool own = place == 0 && level.inverseRoots[row] > 0;
            for (int m = 0; m < size; ++m) {
                values[start + m] =
                    (own ? level.mode(row, m) : 0) - weight * sums[place * size + m];
                columns[start + m] = source * size + m;
            }
            divideByFactor(values + start, factors + std::int64_t{source} * size * size, size);
        }
    }
};

/// Has no rows if it would have more than `mostEntries`.
template <class Executor>
SparseMatrix smoothProlongator(Executor& executor, LevelView level, CouplingView graph,
                               const Aggregates& found, const double* factors, Index mostEntries) {
    SparseMatrix p(level.a.rows, found.count * level.modeCount, executor.memory());
    Index* starts = p.rowStarts.data();
    const Index* ofNode = found.ofNode.data();
    const std::int64_t entries = executor.sum(level.nodes(), [=] SOLVERSCOPE_ON_DEVICE(Index node) {
        Sources sources(ofNode[node]);
        for (Index k = graph.starts[node]; k < graph.starts[node + 1]; ++k) {
            sources.add(ofNode[graph.neighbours[k]], graph.weights[k]);
        }
        const Index length = ofNode[node] == kNoAggregate ? 0 : sources.count * level.modeCount;
        for (int r = 0; r < level.blockSize; ++r) {
            starts[node * level.blockSize + r] = length;
        }
        return length * level.blockSize;
    });
    if (entries > mostEntries) {
        return {};
    }
    p.reserve(executor.scan(starts, p.rows), executor.memory());
    // ω is the damping over a bound on the row. That bound is looser for blocks.
    if (level.isScalar()) {
        executor.forEach(p.rows, ProlongatorRows<true>{level, graph, ofNode, factors, starts,
                                                       p.columns.data(), p.values.data(), 1.4});
    } else {
        executor.forEach(p.rows, ProlongatorRows<false>{level, graph, ofNode, factors, starts,
                                                        p.columns.data(), p.values.data(), 1.8});
    }
    return p;
}

} // namespace solverscope::multigrid
