// The scalars stay on the GPU. The host only reads which work is due, and enqueues it.

#include "solvers/cuda/modes/modes.hpp"

namespace solverscope::cuda {
namespace {

/// Our own kernels skip an iteration that is not due, so several are enqueued for each read. A
/// vendor's product would run regardless.
constexpr int kIterationsPerRead = 4;

void launchAll(const Workspace& workspace, std::span<const Kernel> kernels) {
    Control* control = workspace.control();
    std::array<void*, 1> arguments{static_cast<void*>(&control)};
    for (const Kernel& kernel : kernels) {
        if (kernel.blocks > 0) {
            check(cudaLaunchKernel(kernel.function, kernel.blocks, kBlockThreads, arguments.data(),
                                   0, workspace.stream()),
                  "launching a kernel");
        }
    }
}

} // namespace

Report solveInDeviceMode(const Workspace& workspace, const Job& job) {
    const LoopShape shape = workspace.loopShape(job);
    VendorProduct* vendor = workspace.vendor();
    enqueueStart(job, workspace.control(), shape, workspace.stream());
    Report report;
    while (report.next != Next::Stop) {
        if (report.next == Next::Iterate) {
            if (vendor != nullptr) {
                vendor->apply(job.p, job.q);
            }
            const int count = vendor != nullptr || shape.explicitForm ? 1 : kIterationsPerRead;
            for (int i = 0; i < count; ++i) {
                launchAll(workspace, iterationKernels(shape));
            }
        } else {
            if (report.next == Next::TrueResidual) {
                if (vendor != nullptr) {
                    vendor->apply(job.x, job.r);
                }
                launchAll(workspace, std::array{residualKernel(shape)});
            }
            launchAll(workspace, restartKernels(shape, report.next == Next::Confirm));
        }
        report = workspace.awaitReport();
    }
    return report;
}

} // namespace solverscope::cuda
