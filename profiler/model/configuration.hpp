#pragma once

#include "solverscope/options.hpp"

#include <compare>
#include <optional>
#include <string>

namespace solverscope {

/// How the candidates of one block are asked to solve.
struct Configuration {
    Scope scope = Scope::Prepared;
    Preconditioner preconditioner = Preconditioner::None;
    Algorithm algorithm = Algorithm::Standard;
    std::optional<Mode> mode;  ///< Concerns GPU candidates alone.
    std::optional<bool> fused; ///< Concerns CPU candidates alone.

    auto operator<=>(const Configuration&) const = default;
};

/// Everything but the scope, such as "jacobi/device". Rows that share it differ by scope alone.
std::string labelWithoutScope(const Configuration& configuration);

/// Such as "prepared/jacobi/device".
std::string label(const Configuration& configuration);

} // namespace solverscope
