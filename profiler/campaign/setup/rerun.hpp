#pragma once

// Sets up a stored campaign again, to resume, replay or confirm it.

#include "profiler/campaign/commands/command_setup.hpp"
#include "profiler/campaign/setup/ab_setup.hpp"

namespace solverscope {

/// The commands that evidence does not store, and that the user has to give again.
struct RerunPrograms {
    Programs programs;
    SideCommands sides;
    std::vector<Variant> variants; ///< Those with text settings, which may name files.
    std::optional<CommandTexts> commands;
};

/// Runs `plan`, which is the stored one with its inputs located, or a part of it. No command is
/// ever taken from evidence, so this throws Error, asking for it, if a worker that is not ours
/// has not been named. It also throws if an input's hash differs or a candidate cannot run here.
CampaignSetup setUpRerun(const Campaign& stored, const Plan& plan, const RerunPrograms& given);

/// Gives the set-up the stored names, candidates and schedule. Throws Error if its plan or inputs
/// are not the stored ones.
void adoptCampaign(CampaignSetup& setup, const Campaign& stored);

} // namespace solverscope
