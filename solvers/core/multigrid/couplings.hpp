#pragma once

// Which nodes depend strongly on which. Aggregates and the prolongator follow only those couplings.

#include "solvers/core/multigrid/nodes.hpp"

namespace solverscope::multigrid {

/// A graph over the nodes. A weight is positive if the coupling is strong for both of its nodes,
/// negative if it is strong only for the node of its row, and 0 if it is weak.
struct CouplingView {
    Index nodes = 0;
    const Index* starts = nullptr;
    const Index* neighbours = nullptr;
    float* weights = nullptr;
};

struct Couplings {
    Buffer<Index> starts; ///< With one unknown to a node, the matrix's own pattern serves.
    Buffer<Index> neighbours;
    Buffer<float> weights;
    CouplingView view;
};

/// A node with more neighbours stays out of the coarse levels, where it would couple everything.
inline constexpr Index kMostNeighbours = 1000;

/// |aᵢⱼ|/√(aᵢᵢ·aⱼⱼ). With one mode, only an entry that pulls both unknowns the same way counts,
/// and a row that the smoother settles by itself has no couplings.
template <class Executor>
Couplings weighEntries(Executor& executor, LevelView level) {
    const SparseView a = level.a;
    Couplings couplings{.weights = {a.entries, executor.memory()}};
    float* weights = couplings.weights.data();
    couplings.view = {a.rows, a.rowStarts, a.columns, weights};
    executor.forEach(a.rows, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        const double own = level.mode(i, 0);
        double diagonal = 0;
        double rowSum = 0;
        for (Index k = a.rowStarts[i]; k < a.rowStarts[i + 1]; ++k) {
            const Index j = a.columns[k];
            const double pull = a.values[k] * level.mode(j, 0);
            const double size =
                std::fabs(a.values[k]) * (level.inverseRoots[i] * level.inverseRoots[j]);
            const bool counts = (j != i) & ((level.modeCount > 1) | ((pull < 0) != (own < 0)));
            weights[k] = counts ? static_cast<float>(size) : 0;
            diagonal += j == i ? pull : 0;
            rowSum += pull;
        }
        if (level.modeCount == 1 && rowSum / diagonal > 0.75) {
            for (Index k = a.rowStarts[i]; k < a.rowStarts[i + 1]; ++k) {
                weights[k] = 0;
            }
        }
    });
    return couplings;
}

/// The Frobenius norm of each block of D^-½·A·D^-½.
template <class Executor>
Couplings weighBlocks(Executor& executor, LevelView level) {
    const SparseView a = level.a;
    Couplings couplings{.starts = {level.nodes(), executor.memory()}};
    Index* starts = couplings.starts.data();
    executor.forEach(level.nodes(), [=] SOLVERSCOPE_ON_DEVICE(Index node) {
        Index count = 0;
        forEachBlock(
            a, level.blockSize, node, [](Index, Index) { return 0.0; },
            [&](Index, double) { ++count; });
        starts[node] = count;
    });
    const Index total = executor.scan(starts, level.nodes());
    couplings.neighbours = {total, executor.memory()};
    couplings.weights = {total, executor.memory()};
    Index* neighbours = couplings.neighbours.data();
    float* weights = couplings.weights.data();
    couplings.view = {level.nodes(), starts, neighbours, weights};
    executor.forEach(level.nodes(), [=] SOLVERSCOPE_ON_DEVICE(Index node) {
        Index place = starts[node];
        forEachBlock(
            a, level.blockSize, node,
            [&](Index row, Index k) {
                const double scaled =
                    a.values[k] * (level.inverseRoots[row] * level.inverseRoots[a.columns[k]]);
                return scaled * scaled;
            },
            [&](Index neighbour, double squares) {
                neighbours[place] = neighbour;
                weights[place++] = neighbour == node ? 0 : static_cast<float>(std::sqrt(squares));
            });
    });
    return couplings;
}

template <class Executor>
Couplings findCouplings(Executor& executor, LevelView level) {
    Couplings couplings =
        level.blockSize == 1 ? weighEntries(executor, level) : weighBlocks(executor, level);
    const CouplingView graph = couplings.view;
    // A coupling is strong for a node if it reaches this share of the node's strongest.
    const float share = level.isScalar() ? 0.25F : 0.4F;
    const Buffer<float> thresholdBuffer(graph.nodes, executor.memory());
    float* thresholds = thresholdBuffer.data();
    executor.forEach(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        float strongest = 0;
        if (graph.starts[i + 1] - graph.starts[i] <= kMostNeighbours) {
            for (Index k = graph.starts[i]; k < graph.starts[i + 1]; ++k) {
                strongest = graph.weights[k] > strongest ? graph.weights[k] : strongest;
            }
        }
        thresholds[i] = strongest > 0 ? share * strongest : std::numeric_limits<float>::infinity();
    });
    executor.forEach(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        const float threshold = thresholds[i];
        for (Index k = graph.starts[i]; k < graph.starts[i + 1]; ++k) {
            const float weight = graph.weights[k] >= threshold ? graph.weights[k] : 0;
            graph.weights[k] = std::copysign(weight, weight - thresholds[graph.neighbours[k]]);
        }
    });
    return couplings;
}

} // namespace solverscope::multigrid
