#pragma once

// Groups the nodes into aggregates, each of which becomes one node of the next level. The roots of
// the aggregates are a maximal set of nodes that are more than two strong couplings apart.

#include "solvers/core/multigrid/couplings.hpp"

#include <atomic>
#include <bit>

namespace solverscope::multigrid {

inline constexpr Index kNoAggregate = -1;

struct Aggregates {
    Index count = 0;
    Buffer<Index> ofNode; ///< kNoAggregate for a node that is left to the smoother.
};

/// A fixed shuffle of the nodes. No two get the same priority, and none gets 0.
SOLVERSCOPE_PORTABLE std::uint32_t priorityOf(Index node) {
    auto bits = static_cast<std::uint32_t>(node) + 1;
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

/// Calls `visit` for a node and for those that it is coupled to both ways. In place of any other
/// neighbour, it gets the node again, which spares a branch.
template <class Visit>
SOLVERSCOPE_PORTABLE void forEachAround(const CouplingView& graph, Index node, Visit visit) {
    visit(node);
    for (Index k = graph.starts[node]; k < graph.starts[node + 1]; ++k) {
        visit(node + (graph.neighbours[k] - node) * (graph.weights[k] > 0 ? 1 : 0));
    }
}

/// Several threads may change the same word with either of these.
SOLVERSCOPE_PORTABLE void clearShared(std::uint32_t& word) {
#ifdef __CUDA_ARCH__
    word = 0;
#else
    std::atomic_ref(word).store(0, std::memory_order_relaxed);
#endif
}

SOLVERSCOPE_PORTABLE void raiseShared(std::uint32_t& word, std::uint32_t value) {
#ifdef __CUDA_ARCH__
    atomicMax(&word, value);
#else
    const std::atomic_ref shared(word);
    for (auto seen = shared.load(std::memory_order_relaxed);
         seen < value && !shared.compare_exchange_weak(seen, value);) {
    }
#endif
}

/// Sets `roots[i]` to i for a root, and to kNoAggregate otherwise. In each round, the candidates
/// claim their neighbours by priority. One that wins them all becomes a root, and the candidates
/// within two couplings of it drop out.
template <class Executor>
void chooseRoots(Executor& executor, CouplingView graph, Index* roots) {
    const Buffer<std::uint32_t> priorityBuffer(graph.nodes, executor.memory());
    const Buffer<std::uint32_t> claimBuffer(graph.nodes, executor.memory());
    std::uint32_t* priorities = priorityBuffer.data();
    std::uint32_t* claims = claimBuffer.data();
    executor.forEach(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        bool coupled = false;
        for (Index k = graph.starts[i]; k < graph.starts[i + 1]; ++k) {
            coupled |= graph.weights[k] > 0;
        }
        priorities[i] = coupled ? priorityOf(i) : 0;
        roots[i] = kNoAggregate;
    });
    constexpr Index kNewRoot = -2;
    std::int64_t left = graph.nodes;
    // The first rounds admit only the highest priorities. They would win anyway, and most of the
    // others drop out before they have cost anything.
    for (int round = 0; left > 0; ++round) {
        const std::uint32_t lowest = round < 2 ? 0xffffffffU << (28 + 2 * round) : 1;
        executor.forEach(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) { claims[i] = 0; });
        executor.forEach(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
            if (const std::uint32_t priority = priorities[i]; priority >= lowest) {
                forEachAround(graph, i, [&](Index j) { raiseShared(claims[j], priority); });
            }
        });
        executor.forEach(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
            if (const std::uint32_t priority = priorities[i]; priority >= lowest) {
                bool wins = true;
                forEachAround(graph, i, [&](Index j) { wins &= claims[j] == priority; });
                roots[i] = wins ? kNewRoot : kNoAggregate;
            }
        });
        executor.forEach(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
            if (roots[i] != kNewRoot) {
                return;
            }
            roots[i] = i;
            clearShared(priorities[i]);
            for (Index k = graph.starts[i]; k < graph.starts[i + 1]; ++k) {
                if (graph.weights[k] > 0) {
                    forEachAround(graph, graph.neighbours[k],
                                  [&](Index j) { clearShared(priorities[j]); });
                }
            }
        });
        if (round >= 2) {
            left = executor.sum(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
                return priorities[i] != 0 ? 1 : 0;
            });
        }
    }
}

/// A node without an aggregate takes that of its most strongly coupled neighbour in `offered`.
template <class Executor>
void joinNeighbours(Executor& executor, CouplingView graph, const Index* offered,
                    Index* aggregates) {
    executor.forEach(graph.nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        if (offered[i] != kNoAggregate) {
            aggregates[i] = offered[i];
            return;
        }
        // The weight and the offer make one number, so that a maximum needs no branch.
        std::uint64_t best = static_cast<std::uint32_t>(kNoAggregate);
        for (Index k = graph.starts[i]; k < graph.starts[i + 1]; ++k) {
            const Index offer = offered[graph.neighbours[k]];
            const std::uint64_t weight = std::bit_cast<std::uint32_t>(std::fabs(graph.weights[k]));
            best = std::max(best, (weight * (offer != kNoAggregate ? 1 : 0)) << 32 |
                                      static_cast<std::uint32_t>(offer));
        }
        aggregates[i] = static_cast<Index>(best);
    });
}

template <class Executor>
Aggregates aggregate(Executor& executor, CouplingView graph) {
    const Index nodes = graph.nodes;
    Aggregates found{.ofNode = {nodes, executor.memory()}};
    const Buffer<Index> offerBuffer(nodes, executor.memory());
    Index* aggregates = found.ofNode.data();
    Index* offered = offerBuffer.data();
    // Until the end, an aggregate is known by its root. Two turns reach every candidate, and two
    // more take in the nodes whose couplings are strong only for themselves.
    chooseRoots(executor, graph, aggregates);
    for (int turn = 0; turn < 4; turn += 2) {
        joinNeighbours(executor, graph, aggregates, offered);
        joinNeighbours(executor, graph, offered, aggregates);
    }
    // Numbering them in the order of their roots keeps the locality of the fine level.
    Index* numbers = offered;
    executor.forEach(
        nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) { numbers[i] = aggregates[i] == i ? 1 : 0; });
    found.count = executor.scan(numbers, nodes);
    executor.forEach(nodes, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
        aggregates[i] = aggregates[i] == kNoAggregate ? kNoAggregate : numbers[aggregates[i]];
    });
    return found;
}

} // namespace solverscope::multigrid
