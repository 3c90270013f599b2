#pragma once

// Conjugate gradients on the CPU, with one way in for each allocation scope. All of them throw
// Error for unusable arguments, and report numerical outcomes in the Result.

#include "solverscope/buffers.hpp"
#include "solverscope/hierarchy.hpp"
#include "solverscope/matrix.hpp"
#include "solverscope/options.hpp"

#include <memory>
#include <string>

namespace solverscope::cpu {

enum class Kernels {
    Fused,   ///< SIMD kernels in which vector updates and reductions share passes.
    Unfused, ///< SIMD kernels with one pass per operation.
    Blas,    ///< OpenBLAS, which keeps its own thread pool. Dense matrices only.
};

struct Settings {
    Kernels kernels = Kernels::Fused;
    /// Results repeat bit for bit for a given number of threads.
    int threads = 1;
};

/// Scope `api`: keeps nothing between calls.
Result solve(const MatrixView& a, const Buffers& buffers, const Options& options = {},
             const Settings& settings = {});

/// Scope `session`: keeps the workspace for systems of one size, and never anything of a matrix.
class Session {
public:
    explicit Session(Index n, const Settings& settings = {});
    Session(Session&&) noexcept;
    Session& operator=(Session&&) noexcept;
    ~Session();

    Result solve(const MatrixView& a, const Buffers& buffers, const Options& options = {});

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Scope `prepared`: owns a snapshot of the matrix, the preconditioner and the workspace. Later
/// changes to the caller's matrix have no effect, and a solve allocates nothing.
class Prepared {
public:
    explicit Prepared(const MatrixView& a, const Options& options = {},
                      const Settings& settings = {});
    Prepared(Prepared&&) noexcept;
    Prepared& operator=(Prepared&&) noexcept;
    ~Prepared();

    Result solve(const Buffers& buffers);

    /// The levels of Preconditioner::Amg. This runs a few cycles to time them.
    [[nodiscard]] Hierarchy hierarchy() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// The instruction set that the SIMD kernels use on this machine, such as "AVX2".
std::string simdTarget();

} // namespace solverscope::cpu
