#pragma once

#include "profiler/campaign/run/block_runner.hpp"
#include "profiler/campaign/run/case_runner.hpp"
#include "profiler/campaign/workers/preloaded_workers.hpp"

namespace solverscope {

/// Measures the campaign's candidates on its cases, each block in fresh workers.
class SolverRunner : public BlockRunner {
public:
    /// `done` is what the campaign already has.
    SolverRunner(const CampaignSetup& setup, MachineWatch& watch, const Evidence& done);

    [[nodiscard]] std::vector<Step> steps(int index) const override;
    /// Throws Error if a worker is no longer the build of the earlier blocks.
    Block run(int index, ProgressTracker& progress) override;
    CapturedRow capture(const CaptureTarget& target, ProgressTracker& progress) override;

private:
    void remember(const Block& block);

    const CampaignSetup& m_setup;
    MachineWatch& m_watch;
    PreloadedWorkers m_preloaded;
    ToleranceFactors m_factors;
    std::vector<Block> m_builds; ///< The workers of earlier blocks, each distinct set once.
};

} // namespace solverscope
