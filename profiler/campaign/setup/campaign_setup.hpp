#pragma once

#include "profiler/campaign/setup/cases.hpp"
#include "profiler/campaign/workers/candidate_registry.hpp"

namespace solverscope {

/// A plan made ready to run: its cases loaded, its workers asked and its blocks scheduled.
struct CampaignSetup {
    Campaign campaign;
    std::vector<LoadedCase> cases;
    CandidateRegistry registry;
    std::optional<CandidateRegistry>
        currentRegistry; ///< Side B of an A/B; `registry` is then side A.

    [[nodiscard]] const CandidateRegistry& registryOf(std::optional<Side> side) const {
        return side == Side::Current ? *currentRegistry : registry;
    }
};

/// With `addExternal`, the new candidates of `programs.workers` join the plan's. Throws Error if
/// an input is unusable or nothing in the plan can run.
CampaignSetup setUpCampaign(const Plan& plan, const Programs& programs, bool addExternal = false);

/// Makes the workers start on these CPUs from now on, and records them in the campaign.
void pinWorkers(CampaignSetup& setup, const std::vector<int>& cpus);

/// Measures each kind of device that the campaign uses. One that cannot be measured is left out,
/// and so are all if every case is so small that this would take longer than the campaign.
void measureCopyBandwidth(CampaignSetup& setup);

struct GatedAnswer {
    GatedSolve solve;
    std::vector<double> x;
    History history;
};

/// One call of a prepared candidate, judged by the gate.
GatedAnswer solveAndGate(Worker& worker, const std::string& candidate, const LoadedCase& loaded,
                         const Options& options, bool history = false);

/// Throws WorkerFault if a timed call ended otherwise than the gated one, or did far
/// more or less work: its time would then
/// belong to an answer that nobody checked.
void requireSameOutcome(const Work& gated, const Work& timed);

} // namespace solverscope
