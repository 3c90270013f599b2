#pragma once

#include "solvers/core/sparse.hpp"

#include <optional>

namespace solverscope::cpu {

/// Empty if it would break a limit. The values do not depend on the number of threads.
std::optional<SparseMatrix> multiplySparse(const SparseView& a, const SparseView& b,
                                           const ProductRules& rules, int threads);

SparseMatrix transposeSparse(const SparseView& a, int threads);

/// Turns n counts into n + 1 starts, and gives the last.
Index countsToStarts(Index* counts, Index n);

} // namespace solverscope::cpu
