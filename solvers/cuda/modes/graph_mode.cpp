// One kernel starts the solve, and a graph runs all the rest without the host.

#include "solvers/cuda/modes/modes.hpp"

namespace solverscope::cuda {

Report solveInGraphMode(const Workspace& workspace, const Job& job) {
    enqueueStart(job, workspace.control(), workspace.vectorBlocks(), workspace.stream());
    workspace.graph().launch(workspace.stream());
    return workspace.awaitReport();
}

} // namespace solverscope::cuda
