#pragma once

#include "profiler/campaign/machine/machine_watch.hpp"
#include "profiler/campaign/run/progress_tracker.hpp"
#include "profiler/campaign/setup/campaign_setup.hpp"
#include "profiler/campaign/workers/preloaded_workers.hpp"

namespace solverscope {

std::vector<Step> blockSteps(const CampaignSetup& setup, int index);

/// Measures one block of the schedule in fresh workers. A worker's fault costs the one result that
/// it was working on, and is recorded there.
Block runBlock(const CampaignSetup& setup, int index, PreloadedWorkers& preloaded,
               MachineWatch& watch, ProgressTracker& progress);

/// Whether every result of the block passed its gates, and no worker was lost.
bool everythingAccepted(const Block& block);

} // namespace solverscope
