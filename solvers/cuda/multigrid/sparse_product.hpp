#pragma once

#include "solvers/cuda/layouts/set_up_context.hpp"

#include <optional>

namespace solverscope::cuda {

/// Empty if it would break a limit. Each entry is summed in the order of A's row, so it repeats bit
/// for bit. Unlike cuSPARSE's product, it needs no memory for the terms before they are summed.
std::optional<SparseMatrix> multiplySparse(const SparseView& a, const SparseView& b,
                                           const ProductRules& rules, const SetUpContext& context);

} // namespace solverscope::cuda
