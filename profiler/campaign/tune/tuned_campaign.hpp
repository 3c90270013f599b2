#pragma once

#include "profiler/campaign/run/progress_tracker.hpp"
#include "profiler/campaign/setup/campaign_setup.hpp"

namespace solverscope {

/// The variants that are worth measuring again: those close to the best, the runner-up, and the one
/// that would win with very many solves. The best comes first.
std::vector<const Screening*> finalistsOf(const Tuning& tuning);

/// Screens the plan's variants and what its candidates suggest, and sets up the campaign that
/// confirms the best of them. Both should be over in `seconds`. If no variant finished, the
/// campaign has its tuning and no schedule. Throws Error.
CampaignSetup setUpTunedCampaign(const Plan& plan, const Programs& programs, int solves,
                                 double seconds, const ProgressSink& sink);

} // namespace solverscope
