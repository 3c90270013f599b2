#pragma once

// The first half of `tune`: one short trial of each variant, cut short once it cannot win.

#include "profiler/campaign/run/progress_tracker.hpp"
#include "profiler/campaign/setup/campaign_setup.hpp"

namespace solverscope {

/// What each of the candidates suggests, or else each of its preconditioners. The likely winners
/// come first, since their times limit the trials that follow.
std::vector<Variant> suggestedVariants(const std::vector<Candidate>& candidates);

/// Tries every variant of the set-up, whose one case and one configuration they can all run. It
/// starts no trial after `seconds`, and lets none run beyond them.
std::vector<Screening> screenVariants(const CampaignSetup& setup, int solves, double seconds,
                                      const ProgressSink& sink);

} // namespace solverscope
