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

struct HostDriver {
    const Workspace& workspace;
    const Job& job;
    History* history;

    template <class Phase>
    typename Phase::Sums run(const Coefficients& c) const {
        constexpr bool kResidual = std::is_same_v<Phase, ResidualPhase>;
        constexpr bool kMultiplies = kResidual || std::is_same_v<Phase, CurvaturePhase>;
        if (kMultiplies && job.productGiven) {
            workspace.vendor()->apply(kResidual ? job.x : job.p, kResidual ? job.r : job.q);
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

    bool recording() const { return history != nullptr; }
    void record(const ResidualPoint& point) const { history->push_back(point); }
};

} // namespace

Result solveInHostMode(const Workspace& workspace, const Job& job, History* history) {
    PhaseOperations<HostDriver> operations{{workspace, job, history}};
    return runCg(operations, job.limits);
}

} // namespace solverscope::cuda
