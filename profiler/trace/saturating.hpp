#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace solverscope {

/// Adds two non-negative amounts without overflow, which a damaged file could otherwise cause.
constexpr std::int64_t saturatingSum(std::int64_t a, std::int64_t b) {
    return a + std::min(b, std::numeric_limits<std::int64_t>::max() - a);
}

/// The time from `startNs` to `endNs`, or 0 if that is earlier. It cannot overflow either.
constexpr std::int64_t spanNs(std::int64_t startNs, std::int64_t endNs) {
    return endNs <= startNs           ? 0
           : startNs < 0 && endNs > 0 ? saturatingSum(endNs, -startNs)
                                      : endNs - startNs;
}

} // namespace solverscope
