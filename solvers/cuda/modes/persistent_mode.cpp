// One launch and one wait for the whole solve, or for as much of it as a display watchdog allows.

#include "solvers/cuda/modes/modes.hpp"

#include <array>

namespace solverscope::cuda {

Report solveInPersistentMode(const Workspace& workspace, Job job, PersistentPlan plan) {
    const int asked = workspace.settings().iterationsPerLaunch;
    // With a cycle, an iteration takes a few times as long.
    const int safe = safeIterationsPerLaunch(job.a, workspace.device());
    const int perLaunch = asked > 0 ? asked : job.hasCycle() ? (safe + 7) / 8 : safe;
    std::array<void*, 2> arguments{&job, &plan.shape};
    // Blocks that wait for each other need a cooperative launch, so that all run at once.
    const bool cooperative = plan.blocks > 1 || plan.streams;
    Report report;
    for (; report.next != Next::Stop; job.resumes = true) {
        const int done = report.result.iterations;
        const bool last = perLaunch == 0 || perLaunch >= job.limits.maxIterations - done;
        job.pauseAt = last ? kNeverPause : done + perLaunch;
        check(cooperative ? cudaLaunchCooperativeKernel(plan.kernel, plan.blocks, plan.threads,
                                                        arguments.data(), plan.sharedBytes,
                                                        workspace.stream())
                          : cudaLaunchKernel(plan.kernel, 1, plan.threads, arguments.data(),
                                             plan.sharedBytes, workspace.stream()),
              "launching the persistent kernel");
        report = workspace.awaitReport();
    }
    return report;
}

} // namespace solverscope::cuda
