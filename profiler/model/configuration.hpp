#pragma once

#include "solverscope/options.hpp"

#include <compare>
#include <optional>
#include <string>

namespace solverscope {

/// Preconditioners are known by name, since each worker may offer its own.
inline constexpr const char* kNoPreconditioner = nameOf(Preconditioner::None);
inline constexpr const char* kJacobi = nameOf(Preconditioner::Jacobi);
inline constexpr const char* kAmg = nameOf(Preconditioner::Amg);

/// The library's Options, with any preconditioner.
struct SolveOptions {
    std::string preconditioner = kNoPreconditioner;
    Algorithm algorithm = Algorithm::Standard;
    double rtol = Options{}.rtol;
    double atol = Options{}.atol;
    std::optional<int> maxIterations;
    int residualRefresh = 0;

    bool operator==(const SolveOptions&) const = default;
};

/// Throws Error if the library has no such preconditioner.
Options libraryOptions(const SolveOptions& options);

/// How the candidates of one block are asked to solve.
struct Configuration {
    Scope scope = Scope::Prepared;
    std::string preconditioner = kNoPreconditioner;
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
