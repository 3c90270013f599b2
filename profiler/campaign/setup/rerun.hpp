#pragma once

// Benches for campaigns that are already stored: to resume, replay or confirm them.

#include "profiler/campaign/setup/ab_setup.hpp"

namespace solverscope {

/// What evidence does not store, and its user has to name again.
struct RerunPrograms {
    Programs programs;
    SideCommands sides;
};

/// Runs `plan`, which is the stored one with its inputs located, or a part of it. No command is
/// ever taken from evidence, so this throws Error, asking for it, if a worker that is not ours
/// has not been named. It also throws if an input's hash differs or a candidate cannot run here.
CampaignSetup setUpRerun(const Campaign& stored, const Plan& plan, const RerunPrograms& given);

/// Gives the bench the stored names, candidates and schedule. Throws Error if its plan or inputs
/// are not the stored ones.
void adoptCampaign(CampaignSetup& setup, const Campaign& stored);

} // namespace solverscope
