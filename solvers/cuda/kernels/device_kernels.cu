#include "solvers/cuda/kernels/device_kernels.hpp"

#include "solvers/cuda/kernels/phases.cuh"
#include "solvers/cuda/nvtx_range.hpp"
#include "solvers/cuda/runtime.hpp"

#include <array>
#include <optional>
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
    } else if constexpr (std::is_same_v<Phase, CycleOutputPhase>) {
        return control.cycleDue;
    } else {
        return next == (std::is_same_v<Phase, RestartPhase> ? Next::Restart : Next::Iterate);
    }
}

__device__ void finishStep(Control& control, const Job& job, Policy& policy, StepSums sums) {
    policy.afterStep(job.limits, sums);
    control.advanceDue = policy.next != Next::Stop;
    if (job.history != nullptr && policy.next != Next::Stop && !job.limits.explicitForm) {
        recordPoint(control, policy.recursivePoint(sums.rr));
    }
}

__device__ void planCycle(Control& control, Policy& policy, StepSums sums, bool restarts) {
    policy.beforeCycle(sums.rz);
    control.cycleDue = true;
    control.cycleRestarts = restarts;
    control.stepRr = sums.rr;
}

template <class Phase>
__device__ void decide(Control& control, const Job& job, const typename Phase::Sums& sums) {
    Policy policy = control.policy;
    const Next before = policy.next;
    if constexpr (std::is_same_v<Phase, ResidualPhase>) {
        policy.afterTrueResidual(job.limits, normOf(sums),
                                 [&] { return ResidualPhase::largestTerm(sums); });
        control.advanceDue = false;
    } else if constexpr (std::is_same_v<Phase, ConfirmPhase>) {
        policy.afterConfirmation(job.limits, normOf(sums));
    } else if constexpr (std::is_same_v<Phase, ConjugationPhase>) {
        policy.afterConjugation(sums.v[0]);
    } else if constexpr (std::is_same_v<Phase, RestartPhase>) {
        policy.afterRestart(sums.v[0]);
        if (job.hasCycle()) {
            planCycle(control, policy, {0, sums.v[0]}, true);
        }
    } else if constexpr (std::is_same_v<Phase, CurvaturePhase>) {
        policy.afterCurvature(sums.v[0]);
    } else if constexpr (std::is_same_v<Phase, CycleOutputPhase>) {
        control.cycleDue = false;
        if (control.cycleRestarts) {
            policy.afterFirstCycle(sums.v[0]);
            control.advanceDue = true;
        } else {
            finishStep(control, job, policy, {control.stepRr, sums.v[0]});
        }
    } else if (const StepSums step{sums.v[0], sums.v[1]};
               job.hasCycle() && policy.needsCycle(step)) {
        planCycle(control, policy, step, false);
    } else {
        finishStep(control, job, policy, step);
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

/// The first stage of the product in a ResidualPhase or a CurvaturePhase.
template <class Phase>
__global__ void __launch_bounds__(kTriangleThreads, 1) deviceTriangle(const Control* control) {
    if (isDue<Phase>(*control)) {
        const Job job = control->job;
        multiplyUnits(job.triangle, job.a.values,
                      std::is_same_v<Phase, ResidualPhase> ? job.x : job.p, {});
    }
}

template <class Phase>
__global__ void __launch_bounds__(TiledView::kThreads, 1) deviceTiles(const Control* control) {
    if (isDue<Phase>(*control)) {
        const Job job = control->job;
        multiplyTiles(job, std::is_same_v<Phase, ResidualPhase>);
    }
}

template <class Phase>
__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    deviceChunks(const Control* control) {
    if (isDue<Phase>(*control)) {
        const Job job = control->job;
        multiplyChunks<double>(job.sliced, Warps::ofGrid(),
                               std::is_same_v<Phase, ResidualPhase> ? job.x : job.p);
    }
}

__global__ void __launch_bounds__(kBlockThreads, kBlocksPerMultiprocessor)
    deviceCycleInput(const Control* control) {
    if (control->cycleDue) {
        const Job job = control->job;
        const Coefficients c = control->policy.c;
        CycleInputPhase::run(job, c);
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
Kernel kernelOf(void (*function)(Arguments...), int blocks, int threads = kBlockThreads) {
    return {reinterpret_cast<const void*>(function), blocks, threads};
}

template <class Phase>
Kernels productKernels(const Job& job, const LoopShape& shape) {
    const Kernel rows = kernelOf(devicePhase<Phase>, shape.productBlocks);
    if (job.readsTriangle(std::is_same_v<Phase, ResidualPhase>)) {
        return {kernelOf(deviceTriangle<Phase>, job.triangle.blocks(), kTriangleThreads), rows};
    }
    if (job.hasTiles()) {
        Kernel tiles = kernelOf(deviceTiles<Phase>, job.tiled.blocks, TiledView::kThreads);
        tiles.sharedBytes = job.tiled.sharedBytes();
        allowSharedBytes(tiles.function, tiles.sharedBytes);
        return {tiles, rows};
    }
    return job.sliced.chunks > 0 ? Kernels{kernelOf(deviceChunks<Phase>, shape.chunkBlocks), rows}
                                 : Kernels{rows};
}

} // namespace

void launchAll(std::span<const Kernel> kernels, Control* control, cudaStream_t stream) {
    std::optional<NvtxRange> range;
    const char* open = nullptr;
    for (const Kernel& kernel : kernels) {
        if (std::exchange(open, kernel.range) != kernel.range) {
            range.reset();
            if (open != nullptr) {
                range.emplace(open);
            }
        }
        std::array<void*, 2> arguments{static_cast<void*>(&control),
                                       const_cast<void*>(kernel.argument)};
        check(cudaLaunchKernel(kernel.function, kernel.blocks, kernel.threads, arguments.data(),
                               kernel.sharedBytes, stream),
              "launching a kernel");
    }
}

LoopKernels loopKernels(const Job& job, const LoopShape& shape, const Kernels& cycle) {
    const auto overVectors = [&](auto* function) { return kernelOf(function, shape.vectorBlocks); };
    LoopKernels loop{.vectorBlocks = shape.vectorBlocks,
                     .residual = productKernels<ResidualPhase>(job, shape),
                     .confirm = overVectors(devicePhase<ConfirmPhase>),
                     .iteration = productKernels<CurvaturePhase>(job, shape)};
    if (job.limits.explicitForm) {
        loop.restart.push_back(overVectors(devicePhase<ConjugationPhase>));
    }
    loop.restart.push_back(overVectors(devicePhase<RestartPhase>));
    loop.iteration.push_back(overVectors(devicePhase<StepPhase>));
    if (job.hasCycle()) {
        for (Kernels* kernels : {&loop.restart, &loop.iteration}) {
            kernels->push_back(overVectors(deviceCycleInput));
            kernels->insert(kernels->end(), cycle.begin(), cycle.end());
            kernels->push_back(overVectors(devicePhase<CycleOutputPhase>));
        }
        loop.restart.push_back(overVectors(deviceAdvance));
    }
    loop.iteration.push_back(overVectors(deviceAdvance));
    return loop;
}

void enqueueStart(const Job& job, Control* control, int blocks, cudaStream_t stream) {
    deviceStart<<<blocks, kBlockThreads, 0, stream>>>(job, control);
}

Kernel steeringKernel() {
    return kernelOf(graphSteer<false>, 1);
}

Kernel steeringAdvanceKernel(int blocks) {
    return kernelOf(graphSteer<true>, blocks);
}

} // namespace solverscope::cuda
