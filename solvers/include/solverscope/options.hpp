#pragma once

#include "solverscope/names.hpp"

#include <cstdint>
#include <optional>

namespace solverscope {

enum class Preconditioner {
    None,
    Jacobi,
    Amg, ///< One cycle of algebraic multigrid by smoothed aggregation.
};

enum class Algorithm {
    Standard, ///< Textbook CG: one product with A per iteration.
    Explicit, ///< The teaching form that recomputes b - Ax at each step. No preconditioner.
};

/// What a solver may keep between calls.
enum class Scope {
    Api,      ///< Nothing.
    Session,  ///< Workspace and handles.
    Prepared, ///< Also a snapshot of the operator, the preconditioner and the output.
};

/// Where a GPU solver's scalars and control flow live.
enum class Mode {
    Host,       ///< Every scalar returns to the host.
    Device,     ///< Scalars stay on the GPU; the host reads a status.
    Graph,      ///< A CUDA graph with a device-side loop.
    Persistent, ///< One launch per solve.
};

/// A solve converges when ‖b - Ax‖₂ ≤ max(atol, rtol·‖b‖₂).
struct Options {
    Preconditioner preconditioner = Preconditioner::None;
    Algorithm algorithm = Algorithm::Standard;
    double rtol = 1e-8;
    double atol = 0;
    /// Defaults to defaultMaxIterations(n).
    std::optional<int> maxIterations;
    /// Recompute the true residual and restart every so many iterations; 0 means never.
    int residualRefresh = 0;

    bool operator==(const Options&) const = default;
};

/// max(2000, 10n).
int defaultMaxIterations(std::int64_t n);

/// Throws Error if the options contradict each other or are out of range.
void validate(const Options& options);

template <>
struct EnumNames<Preconditioner> {
    static constexpr auto kKind = "preconditioner";
    static constexpr std::array kNames{"none", "jacobi", "amg"};
};

template <>
struct EnumNames<Algorithm> {
    static constexpr auto kKind = "algorithm";
    static constexpr std::array kNames{"standard", "explicit"};
};

template <>
struct EnumNames<Scope> {
    static constexpr auto kKind = "scope";
    static constexpr std::array kNames{"api", "session", "prepared"};
};

template <>
struct EnumNames<Mode> {
    static constexpr auto kKind = "mode";
    static constexpr std::array kNames{"host", "device", "graph", "persistent"};
};

} // namespace solverscope
