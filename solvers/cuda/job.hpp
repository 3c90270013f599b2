#pragma once

#include "solvers/core/cg_loop.hpp"
#include "solvers/core/multigrid/cycle.hpp"
#include "solvers/cuda/layouts/views.hpp"

namespace solverscope::cuda {

inline constexpr int kBlockThreads = 256;
inline constexpr int kBlocksPerMultiprocessor = 4;

/// The threads of a block in the first stage of a triangle's product, and of a row in the second.
inline constexpr int kTriangleThreads = 512;
inline constexpr int kTriangleLanes = 8;

/// The most numbers that one reduction gives.
inline constexpr int kMostTotals = 5;

struct Report {
    Next next = Next::TrueResidual;
    int recorded = 0; ///< Points of history.
    Result result;
};

/// Carries one number between blocks; block_exchange.cuh has the protocol.
struct alignas(16) ExchangeSlot {
    std::uint64_t halves[2];
};

/// Each array has two sets of slots.
struct ExchangeBuffers {
    unsigned* round = nullptr;      ///< The last tag that an earlier solve used.
    ExchangeSlot* totals = nullptr; ///< kMostTotals for each block.
    ExchangeSlot* rows = nullptr;   ///< One for each row.
};

/// The scalars of a persistent solve between two launches.
struct PausedSolve {
    Policy policy;
    int recorded = 0;
};

struct DevicePass {
    SlicedView matrix;
    multigrid::CyclePass pass;
};

/// A multigrid cycle. The passes of its smallest levels are run by one block.
struct CycleView {
    const DevicePass* passes = nullptr; ///< Null if there is no cycle.
    int count = 0;
    int smallBegin = 0;
    int smallEnd = 0;
    const double* scale = nullptr; ///< z = scale∘x, where the passes turn b = scale∘r into x.
    float* b = nullptr;
    const float* x = nullptr;
};

struct Job {
    MatrixView a;
    SlicedView sliced; ///< The same matrix in another form, if that is faster.
    TiledView tiled;
    TriangleView triangle;
    CycleView cycle;
    double largestDiagonal = 0; ///< 0 if the kernels have to find it.
    int lanesPerRow = 32;
    bool productGiven = false; ///< By a vendor's library.
    Limits limits;

    const double* b = nullptr;
    const double* x0 = nullptr; ///< Null: zero.
    const double* d = nullptr;  ///< The inverse diagonal; null without a preconditioner.
    double* x = nullptr;
    double* r = nullptr;
    double* p = nullptr;
    double* q = nullptr;

    double* partials = nullptr;   ///< kMostTotals for each block.
    unsigned* arrivals = nullptr; ///< Blocks that have stored their partials; 0 between kernels.
    Report* report = nullptr;     ///< In device memory or in mapped host memory.
    ExchangeBuffers exchange;
    ResidualPoint* history = nullptr;
    int historyCapacity = 0;

    // A persistent solve can be spread over several launches.
    int pauseAt = kNeverPause; ///< The iteration at which this launch ends.
    bool resumes = false;      ///< Whether an earlier launch has left its state in `paused`.
    PausedSolve* paused = nullptr;

    /// Whether the product of a true residual, or else of an iteration, reads one triangle.
    [[nodiscard]] SOLVERSCOPE_PORTABLE bool readsTriangle(bool trueResidual) const {
        return triangle.n > 0 && (triangle.exact || !trueResidual);
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE bool hasTiles() const { return tiled.tiles > 0; }
    /// Whether an earlier stage has left A·x or A·p where the product belongs.
    [[nodiscard]] SOLVERSCOPE_PORTABLE bool productStored() const {
        return productGiven || hasTiles();
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE bool hasCycle() const { return cycle.passes != nullptr; }
};

/// A solve whose scalars stay on the device, between its kernels.
struct Control {
    Job job;
    Policy policy;
    int recorded = 0;
    bool advanceDue = false;
    bool cycleDue = false;
    bool cycleRestarts = false; ///< The cycle belongs to a restart, and not to a step.
    double stepRr = 0;          ///< Of the step that waits for the cycle.
};

} // namespace solverscope::cuda
