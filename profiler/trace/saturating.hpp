#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace solverscope {

/// Adds two non-negative amounts without overflow, which a damaged file could otherwise cause.
constexpr std::int64_t saturatingSum(std::int64_t a, std::int64_t b) {
    return a + std::min(b, std::numeric_limits<std::int64_t>::max() - a);
}

} // namespace solverscope
