#pragma once

#include "profiler/campaign/setup/campaign_setup.hpp"

namespace solverscope {

/// The commands of an A/B as the user typed them. No shell reads them.
struct CommandTexts {
    std::string baseline;
    std::string current;
    std::optional<std::string> check;
};

/// The plan that options change. It lets the commands use every CPU that this process may use.
Plan commandPlan();

/// An empty `described.name` becomes the range, or else the name of the current program. Throws
/// Error if a program is missing, or this build cannot do what the plan asks.
CampaignSetup setUpCommandAb(Plan plan, const CommandTexts& texts, CommandDesign described,
                             AbDesign design);

} // namespace solverscope
