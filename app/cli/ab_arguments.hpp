#pragma once

// From the options of ab to its design and its set-up.

#include "app/cli/commands.hpp"
#include "profiler/campaign/setup/rerun.hpp"

namespace solverscope {

/// The workers, variants and commands that the options name.
RerunPrograms givenPrograms(const CampaignArguments& arguments);

/// `base` with every given option applied.
AbDesign designFrom(AbDesign base, const CampaignArguments& arguments);

/// Whether the options say what to measure, so that a stored plan is not needed.
bool namesWorkload(const CampaignArguments& arguments);

/// `resumed` is the stored campaign that it is to continue, if there is one. Throws Error.
CampaignSetup abSetup(const CampaignArguments& arguments, const Campaign* resumed);

} // namespace solverscope
