#pragma once

#include "profiler/campaign/commands/command_timer.hpp"
#include "profiler/campaign/run/block_runner.hpp"

#include <set>

namespace solverscope {

/// Measures the blocks and the traced runs of an A/B of two commands.
class CommandRunner : public BlockRunner {
public:
    /// `done` are the blocks that the campaign already has.
    CommandRunner(const CampaignSetup& setup, MachineWatch& watch, std::span<const Block> done);

    [[nodiscard]] std::vector<Step> steps(int index) const override;
    Block run(int index, ProgressTracker& progress) override;
    CapturedRow capture(const CaptureTarget& target, ProgressTracker& progress) override;

private:
    [[nodiscard]] TimedLaunch launchOf(const std::vector<std::string>& words) const;
    /// Runs the side's command and then the check, and notes any failure in `validation`.
    TimedRun runChecked(Side side, TimedLaunch request, Validation& validation,
                        ProgressTracker& progress) const;
    void sample(Block& block, ProgressTracker& progress);
    [[nodiscard]] Identity identityOf(Side side) const;

    const CampaignSetup& m_setup;
    const Plan& m_plan;
    MachineWatch& m_watch;
    CommandTimer m_timer;
    std::optional<int> m_runsPerBlock; ///< Fitted once, so that it is the same on both sides.
    std::set<Side> m_warm;
    std::map<Side, Validation> m_failures; ///< A side that has failed is not run again.
};

} // namespace solverscope
