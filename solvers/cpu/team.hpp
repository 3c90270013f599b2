#pragma once

#include "solvers/core/sparse.hpp"
#include "solvers/cpu/kernels.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <vector>

namespace solverscope::cpu {

inline constexpr int kMaxThreads = 256;

/// How many threads are worth waking for a pass over so many numbers.
inline int partsFor(std::size_t elements, int threads) {
    constexpr std::size_t kElementsPerThread = 16384;
    return static_cast<int>(std::clamp<std::size_t>(elements / kElementsPerThread, 1,
                                                    static_cast<std::size_t>(threads)));
}

/// The row at `fraction` of n, on a panel boundary.
inline std::size_t panelBoundary(std::size_t n, double fraction) {
    const auto row = static_cast<std::size_t>(static_cast<double>(n) * fraction);
    return fraction >= 1 ? n : row / kPanelRows * kPanelRows;
}

inline RowRange evenShare(std::size_t n, int part, int parts) {
    if (parts == 1) {
        return {0, n};
    }
    return {panelBoundary(n, static_cast<double>(part) / parts),
            panelBoundary(n, static_cast<double>(part + 1) / parts)};
}

/// Whole panels with about the same number of entries in each part.
inline RowRange shareOfEntries(const SparseView& a, int part, int parts) {
    const auto firstRow = [&](int index) {
        const Index* row = std::lower_bound(a.rowStarts, a.rowStarts + a.rows,
                                            std::int64_t{a.entries} * index / parts);
        return index == parts
                   ? static_cast<std::size_t>(a.rows)
                   : static_cast<std::size_t>(row - a.rowStarts) / kPanelRows * kPanelRows;
    };
    return {firstRow(part), firstRow(part + 1)};
}

template <class Body>
void forEachPart(int parts, Body body) {
    if (parts == 1) {
        body(0);
        return;
    }
#pragma omp parallel for num_threads(parts) schedule(static)
    for (int part = 0; part < parts; ++part) {
        body(part);
    }
}

/// For parts that allocate. An exception that left a thread would end the process.
template <class Body>
void forEachPartThatMayThrow(int parts, Body body) {
    std::vector<std::exception_ptr> failures(parts);
    forEachPart(parts, [&](int part) {
        try {
            body(part);
        } catch (...) {
            failures[part] = std::current_exception();
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

/// Runs `body(first, count)` over a vector of n elements, shared out between the threads.
template <class Body>
void forEachShare(std::size_t n, int parts, Body body) {
    forEachPart(parts, [&](int part) {
        const RowRange rows = evenShare(n, part, parts);
        body(rows.begin, rows.size());
    });
}

inline StepSums& operator+=(StepSums& total, const StepSums& part) {
    total.rr += part.rr;
    total.rz += part.rz;
    return total;
}

/// The sum of `body(part)`, added in the order of the parts so that it repeats exactly.
template <class Body>
auto sumOverParts(int parts, Body body) {
    if (parts == 1) {
        return body(0);
    }
    std::array<decltype(body(0)), kMaxThreads> sums{};
    forEachPart(parts, [&](int part) { sums[part] = body(part); });
    for (int part = 1; part < parts; ++part) {
        sums[0] += sums[part];
    }
    return sums[0];
}

template <class Body>
auto sumOverShares(std::size_t n, int parts, Body body) {
    return sumOverParts(parts, [&](int part) {
        const RowRange rows = evenShare(n, part, parts);
        return body(rows.begin, rows.size());
    });
}

} // namespace solverscope::cpu
