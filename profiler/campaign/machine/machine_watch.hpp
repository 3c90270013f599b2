#pragma once

#include "profiler/campaign/machine/cpu_watch.hpp"
#include "profiler/campaign/machine/gpu_watch.hpp"

namespace solverscope {

/// Holds the GPU and the cores that a bench measures on.
struct MachineWatch {
    /// Waits for both, and pins the bench's workers to the cores. Throws Cancelled or Error.
    MachineWatch(Bench& bench, const ProgressSink& sink)
        : gpu(bench, sink), cpu(bench.campaign.plan, gpu.nearCpus(), sink) {
        pinWorkers(bench, cpu.cpus());
    }

    // Every campaign takes the GPU first, so that none holds cores while it waits for the GPU.
    GpuWatch gpu;
    CpuWatch cpu;
};

} // namespace solverscope
