#pragma once

#include "profiler/campaign/setup/campaign_setup.hpp"

namespace solverscope {

/// The commands of the two workers under test. An empty one is our own native worker.
struct SideCommands {
    std::optional<std::string> baseline;
    std::optional<std::string> current;
};

/// Sets up a campaign with one pass for each letter of the order. The design's two variants, or
/// else the candidates of the two workers, are under test; every other one is the same on both
/// sides, and so a control. Throws Error.
CampaignSetup setUpAbCampaign(Plan plan, Programs programs, const SideCommands& sides,
                              AbDesign design, bool addExternal);

} // namespace solverscope
