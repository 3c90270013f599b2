#pragma once

#include "profiler/campaign/setup/campaign_setup.hpp"

namespace solverscope {

/// The commands of the two workers under test. An empty one is our own native worker.
struct SideCommands {
    std::optional<std::string> baseline;
    std::optional<std::string> current;
};

/// Gives the plan a pass for each letter of the order. A paired A/B gets one pass of short blocks,
/// since it gains more from fresh processes than from further rounds.
void fitToDesign(Plan& plan, const AbDesign& design);

/// The design's two variants, or
/// else the candidates of the two workers, are under test; every other one is the same on both
/// sides, and so a control. Unless the design says otherwise, the rows under test decide. Throws
/// Error.
CampaignSetup setUpAbCampaign(Plan plan, Programs programs, const SideCommands& sides,
                              AbDesign design, bool addExternal);

} // namespace solverscope
