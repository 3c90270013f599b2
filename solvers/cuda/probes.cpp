#include "solvers/cuda/probes.hpp"

#include "solvers/core/arguments.hpp"
#include "solvers/cuda/snapshot.hpp"
#include "solvers/cuda/workspace.hpp"

namespace solverscope::cuda {

std::function<void()> workspaceProbe(const MatrixView& a, const Options& options,
                                     const Settings& settings, Scope scope) {
    const Limits limits = resolveLimits(a, options);
    const Lifetime lifetime = scope == Scope::Api ? Lifetime::OneSolve : Lifetime::ManySolves;
    return [=] {
        Workspace workspace(a.n, settings, lifetime);
        if (settings.mode == Mode::Graph) {
            Job job = workspace.jobFor(a);
            job.limits = limits;
            workspace.prepareGraph(loopKernels(job, workspace.loopShape(job), {}));
        }
    };
}

std::function<void()> snapshotProbe(const MatrixView& a, const Options& options,
                                    const Settings& settings) {
    const auto workspace = std::make_shared<Workspace>(a.n, settings, Lifetime::ManySolves);
    const Limits limits = resolveLimits(a, options);
    return [=] { const Snapshot snapshot(a, options.preconditioner, limits, *workspace); };
}

} // namespace solverscope::cuda
