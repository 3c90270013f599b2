#include "profiler/campaign/setup/ab_setup.hpp"

#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/system/native_worker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace solverscope {
namespace {

void requireSameOffers(const Worker& worker, const std::vector<std::string>& underTest) {
    for (const std::string& name : underTest) {
        const auto offer = std::ranges::find(worker.candidates(), name, &Candidate::name);
        if (offer == worker.candidates().end() || offer->unavailable) {
            throw Error(fmt::format("the baseline runs '{}' and the current worker cannot: {}. "
                                    "--candidates chooses what is compared",
                                    name,
                                    offer == worker.candidates().end() ? "it has no such candidate"
                                                                       : *offer->unavailable));
        }
    }
}

void requireGatedRows(const Campaign& campaign, const std::vector<std::string>& underTest) {
    const std::vector<std::string>& gateOn = campaign.ab->rules.gateOn;
    for (const std::string& name : gateOn) {
        const Candidate* candidate = campaign.findCandidate(name);
        if (campaign.findCase(name) == nullptr &&
            (candidate == nullptr || candidate->unavailable)) {
            throw Error(fmt::format("--gate-on names '{}', which {}", name,
                                    candidate == nullptr
                                        ? "is not a candidate or case of the plan"
                                        : "cannot run: " + *candidate->unavailable));
        }
    }
    const auto gatesTheWorkers = [&](const std::string& name) {
        return campaign.findCase(name) != nullptr || std::ranges::count(underTest, name) > 0;
    };
    if (!gateOn.empty() && std::ranges::none_of(gateOn, gatesTheWorkers)) {
        throw Error(fmt::format(
            "--gate-on names only what is the same on both sides; the two workers run {}",
            fmt::join(underTest, ", ")));
    }
}

} // namespace

CampaignSetup setUpAbCampaign(Plan plan, Programs programs, const SideCommands& sides,
                              AbDesign design, bool addExternal) {
    validate(design);
    const std::string ours = nativeWorkerPath();
    plan.passes = static_cast<int>(design.order.size());
    programs.workers.push_back(sides.baseline.value_or(ours));
    CampaignSetup setup = setUpCampaign(plan, programs, addExternal);
    Campaign& campaign = setup.campaign;

    const std::size_t tested = setup.registry.workers.size() - 1;
    std::vector<std::string> underTest;
    for (Candidate& candidate : campaign.candidates) {
        if (setup.registry.workerOf.at(candidate.name) != tested) {
            candidate.role = Role::Control;
        } else if (!candidate.unavailable) {
            underTest.push_back(candidate.name);
        }
    }
    if (underTest.empty()) {
        throw Error(fmt::format("the baseline worker runs none of the plan's candidates ({}), so "
                                "there is nothing to compare",
                                fmt::join(campaign.plan.candidates, ", ")));
    }
    CandidateRegistry& current = setup.currentRegistry.emplace(setup.registry);
    current.workers[tested] = externalWorker(plan, sides.current.value_or(ours));
    // Greet it like the baseline, so that equal builds load the same code.
    const Worker currentWorker(current.workers[tested]);
    requireSameOffers(currentWorker, underTest);
    current.workers[tested].code = currentWorker.loadedCode();

    design.selfTest =
        current.workers[tested].launch.command == setup.registry.workers[tested].launch.command;
    campaign.ab = std::move(design);
    requireGatedRows(campaign, underTest);
    return setup;
}

} // namespace solverscope
