#pragma once

// Nodes are runs of unknowns that belong to one point of a mesh, such as its three displacements.

#include "solvers/core/multigrid/level.hpp"

#include <algorithm>
#include <limits>

namespace solverscope::multigrid {

/// Calls `visit(neighbour, weight)` for each node that the rows of `node` reach, in ascending
/// order. The weight is the sum of `weigh(row, entry)` over their block.
template <class Weigh, class Visit>
SOLVERSCOPE_PORTABLE void forEachBlock(const SparseView& a, int blockSize, Index node, Weigh weigh,
                                       Visit visit) {
    constexpr Index kNone = std::numeric_limits<Index>::max();
    const Index first = node * blockSize;
    Index next[kMostNearNullVectors];
    Index lowest = kNone;
    for (int r = 0; r < blockSize; ++r) {
        next[r] = a.rowStarts[first + r];
        lowest = a.length(first + r) > 0 ? std::min(lowest, a.columns[next[r]]) : lowest;
    }
    while (lowest != kNone) {
        const Index neighbour = lowest / blockSize;
        const Index limit = (neighbour + 1) * blockSize;
        double weight = 0;
        lowest = kNone;
        for (int r = 0; r < blockSize; ++r) {
            const Index end = a.rowStarts[first + r + 1];
            Index k = next[r];
            for (; k < end && a.columns[k] < limit; ++k) {
                weight += weigh(first + r, k);
            }
            next[r] = k;
            lowest = k < end ? std::min(lowest, a.columns[k]) : lowest;
        }
        visit(neighbour, weight);
    }
}

/// Whether nearly all the entries of this node lie in blocks that each of its rows reaches. Some
/// may not, since an assembler drops the entries that cancel.
SOLVERSCOPE_PORTABLE bool rowsShareNeighbours(const SparseView& a, int blockSize, Index node) {
    const Index first = node * blockSize;
    const Index end = (node + 1) * blockSize;
    const Index entries = a.rowStarts[end] - a.rowStarts[first];
    unsigned rowsSeen = 0;
    double shared = 0;
    forEachBlock(
        a, blockSize, node,
        [&](Index row, Index) {
            rowsSeen |= 1U << (row - node * blockSize);
            return 1.0;
        },
        [&](Index, double count) {
            shared += rowsSeen + 1 == 1U << blockSize && count > blockSize ? count : 0;
            rowsSeen = 0;
        });
    return shared >= 0.95 * entries;
}

/// The largest block size that three quarters of a sample of nodes agree with.
template <class Executor>
int findBlockSize(Executor& executor, SparseView a) {
    for (const int size : {6, 3, 2}) {
        const Index nodes = a.rows / size;
        const Index samples = std::min(nodes, 256);
        if (a.rows % size != 0) {
            continue;
        }
        const std::int64_t agreeing = executor.sum(samples, [=] SOLVERSCOPE_ON_DEVICE(Index i) {
            // The multiplier is prime, so the sample does not follow a grid's boundary.
            const auto node = static_cast<Index>(i * std::int64_t{2654435761} % nodes);
            return a.length(node * size) <= kLongestProductRow && rowsShareNeighbours(a, size, node)
                       ? 1
                       : 0;
        });
        if (4 * agreeing >= 3 * std::int64_t{samples}) {
            return size;
        }
    }
    return 1;
}

} // namespace solverscope::multigrid
