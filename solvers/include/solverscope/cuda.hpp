#pragma once

// Conjugate gradients on the current CUDA device, with one way in for each allocation scope. The
// matrix and the vectors are in device memory. A call returns once its Result is on the host and x
// is complete. Unusable arguments and CUDA failures throw Error.

#include "solverscope/buffers.hpp"
#include "solverscope/hierarchy.hpp"
#include "solverscope/matrix.hpp"
#include "solverscope/options.hpp"

#include <memory>
#include <optional>
#include <string>

struct CUstream_st;

namespace solverscope::cuda {

/// What multiplies by A. The rest of the iteration is always our own kernels.
enum class Product {
    Native,
    Cublas,   ///< Dense matrices, in host or device mode.
    Cusparse, ///< CSR matrices, in host or device mode.
};

struct Settings {
    Mode mode = Mode::Device;
    Product product = Product::Native;
    CUstream_st* stream = nullptr; ///< A cudaStream_t; null is the default stream.
    /// Use no more than the oldest supported GPU has: no tensor cores, and 64 KiB of shared memory.
    bool portable = false;
    /// The most iterations in one launch of mode Persistent; it changes no result. With 0, a solve
    /// is one launch, unless the GPU has a display watchdog that would kill a long one.
    int iterationsPerLaunch = 0;
    /// If false, cuSPARSE uses its fastest algorithm, whose last bits can differ between calls.
    bool repeatable = true;
};

/// Scope `api`: keeps nothing between calls, not even a cuBLAS handle.
Result solve(const MatrixView& a, const Buffers& buffers, const Options& options = {},
             const Settings& settings = {});

/// Scope `session`: keeps the workspace and handles for systems of one size, and never anything of
/// a matrix.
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

/// Makes `device` current, or says why it cannot solve: no driver, no such GPU, or no kernels for
/// its architecture in this build.
std::optional<std::string> selectDevice(int device);

} // namespace solverscope::cuda
