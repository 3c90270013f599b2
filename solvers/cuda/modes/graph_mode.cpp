// One kernel starts the solve, and a graph runs all the rest without the host.

#include "solvers/cuda/modes/modes.hpp"

namespace solverscope::cuda {

Report solveInGraphMode(Workspace& workspace, const Job& job) {
    const LoopGraph& graph = workspace.graphFor(job);
    enqueueStart(job, workspace.control(), graph.shape(), workspace.stream());
    graph.launch(workspace.stream());
    return workspace.awaitReport();
}

} // namespace solverscope::cuda
