// The scalars stay on the GPU. The host only reads which work is due, and enqueues it.

#include "solvers/cuda/modes/modes.hpp"

namespace solverscope::cuda {
namespace {

/// Our own kernels skip an iteration that is not due, so several are enqueued for each read. A
/// vendor's product would run regardless, and a multigrid cycle has too many kernels to skip.
constexpr int kIterationsPerRead = 4;

} // namespace

Report solveInDeviceMode(const Workspace& workspace, const Job& job, const LoopKernels& loop) {
    VendorProduct* vendor = workspace.vendor();
    const auto launch = [&](std::span<const Kernel> kernels) {
        launchAll(kernels, workspace.control(), workspace.stream());
    };
    enqueueStart(job, workspace.control(), loop.vectorBlocks, workspace.stream());
    Report report;
    while (report.next != Next::Stop) {
        if (report.next == Next::Iterate) {
            if (vendor != nullptr) {
                vendor->apply(job.p, job.q);
            }
            const int count = vendor != nullptr || job.limits.explicitForm || job.hasCycle()
                                  ? 1
                                  : kIterationsPerRead;
            for (int i = 0; i < count; ++i) {
                launch(loop.iteration);
            }
        } else {
            if (report.next == Next::TrueResidual && vendor != nullptr) {
                vendor->apply(job.x, job.r);
            }
            launch(report.next == Next::TrueResidual ? std::span(loop.residual)
                                                     : std::span(&loop.confirm, 1));
            launch(loop.restart);
        }
        report = workspace.awaitReport();
    }
    return report;
}

} // namespace solverscope::cuda
