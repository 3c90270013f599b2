#pragma once

#include "profiler/campaign/machine/cpu_watch.hpp"
#include "profiler/campaign/machine/gpu_watch.hpp"

namespace solverscope {

/// Holds the GPU and the cores that a campaign measures on.
struct MachineWatch {
    /// Waits for both, and pins the workers to the cores. Throws Cancelled or Error.
    MachineWatch(CampaignSetup& setup, const ProgressSink& sink)
        : gpu(setup, sink), cpu(setup.campaign.plan, gpu.nearCpus(), sink) {
        pinWorkers(setup, cpu.cpus());
    }

    // Every campaign takes the GPU first, so that none holds cores while it waits for the GPU.
    GpuWatch gpu;
    CpuWatch cpu;
};

} // namespace solverscope
