#pragma once

#include "profiler/campaign/setup/cases.hpp"
#include "profiler/campaign/workers/candidate_registry.hpp"

namespace solverscope {

/// What an A/B of two commands runs.
struct CommandWords {
    std::vector<std::string> baseline;
    std::vector<std::string> current;
    std::vector<std::string> check; ///< Empty if there is none.

    [[nodiscard]] const std::vector<std::string>& of(Side side) const {
        return side == Side::Baseline ? baseline : current;
    }
};

/// A plan made ready to run: its cases loaded, its workers asked and its blocks scheduled.
struct CampaignSetup {
    Campaign campaign;
    std::vector<LoadedCase> cases;
    CandidateRegistry registry;
    /// Side B of an A/B of two workers; `registry` is then side A.
    std::optional<CandidateRegistry> currentRegistry;
    std::optional<std::size_t> testedWorker; ///< The worker in which the two registries differ.
    std::optional<CommandWords> commands;    ///< With these, there are no cases and no workers.

    [[nodiscard]] const CandidateRegistry& registryOf(std::optional<Side> side) const {
        return side == Side::Current && currentRegistry ? *currentRegistry : registry;
    }
};

/// With `addExternal`, the new candidates of `programs.workers` join the plan's. Throws Error if
/// an input is unusable or nothing in the plan can run.
CampaignSetup setUpCampaign(const Plan& plan, const Programs& programs, bool addExternal = false);

/// Describes and schedules the campaign anew, from the set-up's plan, cases and registry. Throws
/// Error if nothing can run.
void describeCampaign(CampaignSetup& setup);

/// Makes the workers start on these CPUs from now on, and records them in the campaign.
void pinWorkers(CampaignSetup& setup, const std::vector<int>& cpus);

/// Measures each kind of device that the campaign uses. One that cannot be measured is left out,
/// and so are all if every case is so small that this would take longer than the campaign.
void measureCopyBandwidth(CampaignSetup& setup);

} // namespace solverscope
