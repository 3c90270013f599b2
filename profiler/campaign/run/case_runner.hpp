#pragma once

#include "profiler/campaign/machine/cpu_watch.hpp"
#include "profiler/campaign/run/progress_tracker.hpp"
#include "profiler/campaign/setup/campaign_setup.hpp"
#include "profiler/campaign/workers/block_workers.hpp"

namespace solverscope {

/// The tolerance factors that a campaign has found, so that no block searches for one again.
class ToleranceFactors {
public:
    void remember(const Block& block);
    [[nodiscard]] std::optional<double> find(const Block& block, const std::string& caseName,
                                             const std::string& candidate) const;

private:
    using Key = std::tuple<std::optional<Side>, std::string, std::string, std::string>;
    std::map<Key, double> m_factors;
};

/// What all the cases of a block are measured with.
struct BlockContext {
    const CampaignSetup& setup;
    Block& block;
    BlockWorkers& workers;
    const CpuWatch& cpus;
    const ToleranceFactors& factors;
    ProgressTracker& progress;
};

/// Gates and times the block's candidates on one case. A worker's fault costs the one result that
/// it was working on, and is recorded there.
CaseRun runCase(const BlockContext& context, const LoadedCase& loaded);

} // namespace solverscope
