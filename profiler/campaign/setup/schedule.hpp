#pragma once

#include "profiler/model/campaign.hpp"

#include <optional>
#include <vector>

namespace solverscope {

/// Why the candidate cannot solve this case in this configuration; empty if it can.
std::optional<Ineligible> whyIneligible(const Candidate& candidate, const CaseInfo& info,
                                        const Configuration& configuration);

/// The candidates that a block of this configuration measures on this case.
std::vector<const Candidate*> participants(const Campaign& campaign, const CaseInfo& info,
                                           const Configuration& configuration,
                                           std::optional<Side> side = {});

/// Fills the schedule and the ineligible list from the campaign's plan, cases and candidates.
/// Passes go through the configurations forward, then in exact reverse.
void scheduleCampaign(Campaign& campaign);

} // namespace solverscope
