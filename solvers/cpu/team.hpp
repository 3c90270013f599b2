#pragma once

#include "solvers/cpu/kernels.hpp"

#include <algorithm>
#include <array>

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

} // namespace solverscope::cpu
