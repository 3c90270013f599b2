// Every reduction returns to the host, which runs the policy: two round trips an iteration.

#include "solvers/core/cg_loop.hpp"
#include "solvers/cuda/kernels/phases.cuh"
#include "solvers/cuda/modes/modes.hpp"

#include <algorithm>
#include <type_traits>

namespace solverscope::cuda {
namespace {

template <class Phase>
__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    hostPhase(Job job, Coefficients c, double* out) {
    auto sums = Phase::run(job, c);
    if (finishGridTotals(job, sums)) {
#pragma unroll
        for (int i = 0; i < sums.kCount; ++i) {
            out[i] = sums.v[i];
        }
    }
}

__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    hostAdvance(Job job, Coefficients c) {
    AdvancePhase::run(job, c);
}

__global__ void __launch_bounds__(kTriangleThreads, 1)
    hostTriangle(const __grid_constant__ Job job, const double* x) {
    multiplyUnits(job.triangle, job.a.values, x, {});
}

__global__ void __launch_bounds__(TiledView::kThreads, 1)
    hostTiles(const __grid_constant__ Job job, bool trueResidual) {
    multiplyTiles(job, trueResidual);
}

__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    hostChunks(const __grid_constant__ Job job, const double* x) {
    multiplyChunks(job.sliced, Warps::ofGrid(), x);
}

__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    hostCycleInput(Job job, Coefficients c) {
    CycleInputPhase::run(job, c);
}

struct HostDriver {
    const Workspace& workspace;
    const Job& job;
    std::span<const Kernel> cycleKernels;
    History* history;

    /// Whatever has to come before the rows of a product.
    void startProduct(bool trueResidual) const {
        const double* x = trueResidual ? job.x : job.p;
        if (job.productGiven) {
            workspace.vendor()->apply(x, trueResidual ? job.r : job.q);
        } else if (job.readsTriangle(trueResidual)) {
            hostTriangle<<<job.triangle.blocks(), kTriangleThreads, 0, workspace.stream()>>>(job,
                                                                                             x);
        } else if (job.hasTiles()) {
            hostTiles<<<job.tiled.blocks, TiledView::kThreads, job.tiled.sharedBytes(),
                        workspace.stream()>>>(job, trueResidual);
        } else if (job.sliced.chunks > 0) {
            hostChunks<<<workspace.loopShape(job).chunkBlocks, kBlockThreads, 0,
                         workspace.stream()>>>(job, x);
        }
    }

    template <class Phase>
    typename Phase::Sums run(const Coefficients& c) const {
        constexpr bool kResidual = std::is_same_v<Phase, ResidualPhase>;
        constexpr bool kMultiplies = kResidual || std::is_same_v<Phase, CurvaturePhase>;
        if (kMultiplies) {
            startProduct(kResidual);
        }
        const int blocks = kMultiplies ? workspace.productBlocks(job) : workspace.vectorBlocks();
        hostPhase<Phase>
            <<<blocks, kBlockThreads, 0, workspace.stream()>>>(job, c, workspace.totals());
        typename Phase::Sums sums;
        std::copy_n(workspace.awaitTotals().begin(), sums.kCount, sums.v);
        return sums;
    }

    void advance(const Coefficients& c) const {
        hostAdvance<<<workspace.vectorBlocks(), kBlockThreads, 0, workspace.stream()>>>(job, c);
    }

    bool hasCycle() const { return job.hasCycle(); }

    double cycle(const Coefficients& c) const {
        hostCycleInput<<<workspace.vectorBlocks(), kBlockThreads, 0, workspace.stream()>>>(job, c);
        launchAll(cycleKernels, nullptr, workspace.stream());
        return run<CycleOutputPhase>(c).v[0];
    }

    bool recording() const { return history != nullptr; }
    void record(const ResidualPoint& point) const { history->push_back(point); }
};

} // namespace

Result solveInHostMode(const Workspace& workspace, const Job& job, std::span<const Kernel> cycle,
                       History* history) {
    allowSharedBytes(reinterpret_cast<const void*>(hostTiles), job.tiled.sharedBytes());
    PhaseOperations<HostDriver> operations{{workspace, job, cycle, history}};
    return runCg(operations, job.limits);
}

} // namespace solverscope::cuda
