#pragma once

#include "solverscope/matrix.hpp"

#include <cstdint>
#include <vector>

namespace solverscope {

/// Why a multigrid hierarchy has no further level.
enum class CoarseningEnd {
    Solved,        ///< The last level is small enough to be solved exactly.
    DenseMatrix,   ///< Only CSR is coarsened.
    WeakCouplings, ///< Too few unknowns are strongly coupled to form a much smaller level.
    TooMuchFill,   ///< The next level would have too many entries to pay.
};

struct MultigridLevel {
    Index unknowns = 0;
    std::int64_t entries = 0;
    std::int64_t bytes = 0;       ///< Of what the cycle keeps for it: matrices and vectors.
    std::int64_t nanoseconds = 0; ///< Its part of one cycle, timed by itself.

    bool operator==(const MultigridLevel&) const = default;
};

struct Hierarchy {
    std::vector<MultigridLevel> levels; ///< The finest first. Empty without multigrid.
    CoarseningEnd end = CoarseningEnd::Solved;
    int blockSize = 1;     ///< The unknowns of each node, as found from the matrix's pattern.
    int nearNullCount = 0; ///< The near-null vectors that were given.

    /// Whether even the first level could not be coarsened, so that the preconditioner is Jacobi.
    [[nodiscard]] bool isPlainJacobi() const {
        return levels.size() == 1 && end != CoarseningEnd::Solved;
    }

    bool operator==(const Hierarchy&) const = default;
};

template <>
struct EnumNames<CoarseningEnd> {
    static constexpr auto kKind = "end of coarsening";
    static constexpr std::array kNames{"solved", "dense_matrix", "weak_couplings", "too_much_fill"};
};

} // namespace solverscope
