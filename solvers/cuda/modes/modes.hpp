#pragma once

#include "solvers/cuda/persistent/persistent_plan.hpp"
#include "solvers/cuda/workspace.hpp"

namespace solverscope::cuda {

/// The host runs the policy, so it records the history itself.
Result solveInHostMode(const Workspace& workspace, const Job& job, std::span<const Kernel> cycle,
                       History* history);

Report solveInDeviceMode(const Workspace& workspace, const Job& job, const LoopKernels& loop);

/// The workspace has to hold the job's graph.
Report solveInGraphMode(const Workspace& workspace, const Job& job);

/// The plan's kernel has to be allowed its shared memory.
Report solveInPersistentMode(const Workspace& workspace, Job job, PersistentPlan plan);

} // namespace solverscope::cuda
