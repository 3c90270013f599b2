#include "solvers/cuda/kernels/device_kernels.hpp"

#include "solvers/cuda/kernels/phases.cuh"

#include <type_traits>

namespace solverscope::cuda {
namespace {

__device__ void recordPoint(Control& control, const ResidualPoint& point) {
    if (control.recorded < control.job.historyCapacity) {
        control.job.history[control.recorded++] = point;
    }
}

template <class Phase>
__device__ bool isDue(const Control& control) {
    const Next next = control.policy.next;
    if constexpr (std::is_same_v<Phase, ResidualPhase>) {
        return next == Next::TrueResidual;
    } else if constexpr (std::is_same_v<Phase, ConfirmPhase>) {
        return next == Next::Confirm;
    } else if constexpr (std::is_same_v<Phase, ConjugationPhase>) {
        return control.policy.needsConjugation(control.job.limits);
    } else {
        return next == (std::is_same_v<Phase, RestartPhase> ? Next::Restart : Next::Iterate);
    }
}

template <class Phase>
__device__ void decide(Control& control, const Job& job, const typename Phase::Sums& sums) {
    Policy policy = control.policy;
    const Next before = policy.next;
    if constexpr (std::is_same_v<Phase, ResidualPhase>) {
        policy.afterTrueResidual(job.limits, normOf(sums),
                                 [&] { return ResidualPhase::largestTerm(sums); });
    } else if constexpr (std::is_same_v<Phase, ConfirmPhase>) {
        policy.afterConfirmation(job.limits, normOf(sums));
    } else if constexpr (std::is_same_v<Phase, ConjugationPhase>) {
        policy.afterConjugation(sums.v[0]);
    } else if constexpr (std::is_same_v<Phase, RestartPhase>) {
        policy.afterRestart(sums.v[0]);
    } else if constexpr (std::is_same_v<Phase, CurvaturePhase>) {
        policy.afterCurvature(sums.v[0]);
    } else {
        policy.afterStep(job.limits, {sums.v[0], sums.v[1]});
        control.advanceDue = policy.next != Next::Stop;
        if (job.history != nullptr && policy.next != Next::Stop && !job.limits.explicitForm) {
            recordPoint(control, policy.recursivePoint(sums.v[0]));
        }
    }
    if ((before == Next::TrueResidual || before == Next::Confirm) && policy.next != Next::Confirm) {
        recordPoint(control, policy.truePoint(job.limits));
    }
    control.policy = policy;
    // The report may be in host memory, so it is written only when the host has something to do.
    if (policy.next != before && policy.next != Next::Restart) {
        *job.report = {policy.next, control.recorded, policy.result};
    }
}

__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    deviceStart(Job job, Control* control) {
    auto sums = StartPhase::run(job, {});
    if (finishGridTotals(job, sums)) {
        Policy policy;
        policy.afterStart(job.limits, normOf(sums));
        *control = {job, policy};
    }
}

template <class Phase>
__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    devicePhase(Control* control) {
    if (!isDue<Phase>(*control)) {
        if (std::is_same_v<Phase, StepPhase> && blockIdx.x == 0 && threadIdx.x == 0) {
            control->advanceDue = false;
        }
        return;
    }
    const Job job = control->job;
    const Coefficients c = control->policy.c;
    auto sums = Phase::run(job, c);
    if (finishGridTotals(job, sums)) {
        decide<Phase>(*control, job, sums);
    }
}

__device__ void advanceIfDue(const Control& control) {
    if (control.advanceDue) {
        const Job job = control.job;
        const Coefficients c = control.policy.c;
        AdvancePhase::run(job, c);
    }
}

__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    deviceAdvance(const Control* control) {
    advanceIfDue(*control);
}

template <bool Advances>
__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    graphSteer(const Control* control, cudaGraphConditionalHandle running,
               cudaGraphConditionalHandle iterating) {
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        cudaGraphSetConditional(running, control->policy.next != Next::Stop ? 1 : 0);
        cudaGraphSetConditional(iterating, control->policy.next == Next::Iterate ? 1 : 0);
    }
    if constexpr (Advances) {
        advanceIfDue(*control);
    }
}

template <class... Arguments>
Kernel kernelOf(void (*function)(Arguments...), int blocks) {
    return {reinterpret_cast<const void*>(function), blocks};
}

} // namespace

void enqueueStart(const Job& job, Control* control, const LoopShape& shape, cudaStream_t stream) {
    deviceStart<<<shape.vectorBlocks, kBlockThreads, 0, stream>>>(job, control);
}

Kernel residualKernel(const LoopShape& shape) {
    return kernelOf(devicePhase<ResidualPhase>, shape.productBlocks);
}

Kernels restartKernels(const LoopShape& shape, bool confirm) {
    return {kernelOf(devicePhase<ConfirmPhase>, confirm ? shape.vectorBlocks : 0),
            kernelOf(devicePhase<ConjugationPhase>, shape.explicitForm ? shape.vectorBlocks : 0),
            kernelOf(devicePhase<RestartPhase>, shape.vectorBlocks)};
}

Kernels iterationKernels(const LoopShape& shape) {
    return {kernelOf(devicePhase<CurvaturePhase>, shape.productBlocks),
            kernelOf(devicePhase<StepPhase>, shape.vectorBlocks),
            kernelOf(deviceAdvance, shape.vectorBlocks)};
}

Kernel steeringKernel() {
    return kernelOf(graphSteer<false>, 1);
}

Kernel steeringAdvanceKernel(const LoopShape& shape) {
    return kernelOf(graphSteer<true>, shape.vectorBlocks);
}

} // namespace solverscope::cuda
