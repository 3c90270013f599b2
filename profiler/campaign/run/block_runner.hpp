#pragma once

#include "profiler/campaign/machine/machine_watch.hpp"
#include "profiler/campaign/run/case_runner.hpp"
#include "profiler/campaign/setup/campaign_setup.hpp"
#include "profiler/campaign/workers/preloaded_workers.hpp"

namespace solverscope {

std::vector<Step> blockSteps(const CampaignSetup& setup, int index);

/// Measures one block of the schedule in fresh workers.
Block runBlock(const CampaignSetup& setup, int index, PreloadedWorkers& preloaded,
               MachineWatch& watch, const ToleranceFactors& factors, ProgressTracker& progress);

/// Whether every result of the block passed its gates, and no worker was lost.
bool everythingAccepted(const Block& block);

} // namespace solverscope
