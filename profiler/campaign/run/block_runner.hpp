#pragma once

#include "profiler/campaign/machine/machine_watch.hpp"
#include "profiler/campaign/run/capture_runner.hpp"

namespace solverscope {

/// Measures one kind of workload: solvers on linear systems, or commands.
class BlockRunner {
public:
    BlockRunner() = default;
    BlockRunner(const BlockRunner&) = delete;
    BlockRunner& operator=(const BlockRunner&) = delete;
    virtual ~BlockRunner() = default;

    /// The steps that run() will go through.
    [[nodiscard]] virtual std::vector<Step> steps(int index) const = 0;
    /// Measures one block in fresh processes.
    virtual Block run(int index, ProgressTracker& progress) = 0;
    /// Whatever goes wrong is recorded in the result.
    virtual CapturedRow capture(const CaptureTarget& target, ProgressTracker& progress) = 0;
};

/// Such as "Block 3 of 12, side B, api/none".
std::string blockTitle(const Campaign& campaign, int index);

/// Whether every result of the block passed its gates, and no worker was lost.
bool everythingAccepted(const Block& block);

} // namespace solverscope
