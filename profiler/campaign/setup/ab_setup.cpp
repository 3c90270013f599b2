#include "profiler/campaign/setup/ab_setup.hpp"

#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/system/native_worker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace solverscope {
namespace {

void matchOffer(const Worker& worker, Candidate& tested) {
    const std::string name = tested.variantOf.value_or(tested.name);
    const auto offer = std::ranges::find(worker.candidates(), name, &Candidate::name);
    if (offer == worker.candidates().end() || offer->unavailable) {
        throw Error(fmt::format("the baseline runs '{}' and the current worker cannot: {}. "
                                "--candidates chooses what is compared",
                                name,
                                offer == worker.candidates().end() ? "it has no such candidate"
                                                                   : *offer->unavailable));
    }
    checkedSettings(name + " in the current worker", settingsOf(*offer), tested.chosen);
    if (tested.setup == SetupKind::Timed && offer->setup != SetupKind::Timed) {
        // An older build would answer a request for the set-up with the time of a solve.
        tested.setup = offer->setup;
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
        throw Error(
            fmt::format("--gate-on names only what is the same on both sides; the two sides run {}",
                        fmt::join(underTest, ", ")));
    }
}

/// A worker under test may offer controls too, as ours offers Eigen.
void gateOnRowsUnderTest(Campaign& campaign, const std::vector<std::string>& underTest) {
    std::vector<std::string> native = underTest;
    std::erase_if(native, [&](const std::string& name) {
        return campaign.findCandidate(name)->role == Role::Control;
    });
    std::vector<std::string> deciding = native.empty() ? underTest : native;
    const auto available = std::ranges::count(campaign.candidates, std::optional<std::string>(),
                                              &Candidate::unavailable);
    if (campaign.ab->rules.gateOn.empty() && available > std::ssize(deciding)) {
        // Two variants make one row, which has the current one's name.
        std::erase_if(deciding, [&](const std::string& name) {
            return !campaign.runsOn(name, Side::Current);
        });
        campaign.ab->rules.gateOn = deciding;
    }
}

void requireComparableVariants(const Campaign& campaign, const VariantPair& pair) {
    const Plan& plan = campaign.plan;
    if (plan.modes.size() > 1 || plan.preconditioners.size() > 1 || plan.fused.size() > 1) {
        throw Error("an A/B of two variants takes one mode, one preconditioner and one --fused");
    }
    for (const std::string& name : {pair.baseline, pair.current}) {
        const Candidate* variant = campaign.findCandidate(name);
        if (variant == nullptr || !variant->variantOf) {
            throw Error(fmt::format("'{}' is not a variant of the plan", name));
        }
        if (const auto refusal =
                std::ranges::find(campaign.ineligible, name, &Ineligible::candidate);
            refusal != campaign.ineligible.end()) {
            throw Error(fmt::format("{} cannot run{}{}: {}", name, refusal->setting ? " with " : "",
                                    refusal->setting.value_or(""), refusal->reason));
        }
    }
}

CampaignSetup setUpVariantAb(const Plan& plan, const Programs& programs, AbDesign design) {
    CampaignSetup setup = setUpCampaign(plan, programs);
    Campaign& campaign = setup.campaign;
    const std::vector<std::string> underTest{design.variants->baseline, design.variants->current};
    requireComparableVariants(campaign, *design.variants);
    for (Candidate& candidate : campaign.candidates) {
        const bool tested = std::ranges::count(underTest, candidate.name) > 0;
        candidate.role = tested ? Role::Native : Role::Control;
        candidate.references.clear();
    }
    const Candidate& a = *campaign.findCandidate(underTest[0]);
    const Candidate& b = *campaign.findCandidate(underTest[1]);
    design.selfTest = a.variantOf == b.variantOf && a.chosen == b.chosen;
    campaign.ab = std::move(design);
    requireGatedRows(campaign, underTest);
    gateOnRowsUnderTest(campaign, underTest);
    return setup;
}

} // namespace

void fitToDesign(Plan& plan, const AbDesign& design) {
    constexpr double kPairedSecondsPerRow = 0.03;
    plan.passes = design.paired() ? 1 : static_cast<int>(design.order.size());
    if (design.paired() && plan.secondsPerRow == Plan{}.secondsPerRow) {
        plan.secondsPerRow = kPairedSecondsPerRow;
    }
}

CampaignSetup setUpAbCampaign(Plan plan, Programs programs, const SideCommands& sides,
                              AbDesign design, bool addExternal) {
    validate(design);
    fitToDesign(plan, design);
    if (design.rules.phase == JudgedPhase::Setup && plan.scopes != std::vector{Scope::Prepared}) {
        throw Error("the set-up is timed only in the prepared scope; add --scopes prepared");
    }
    if (design.variants) {
        return setUpVariantAb(plan, programs, std::move(design));
    }
    const std::string ours = nativeWorkerPath();
    programs.workers.push_back(sides.baseline.value_or(ours));
    CampaignSetup setup = setUpCampaign(plan, programs, addExternal);
    Campaign& campaign = setup.campaign;

    const std::size_t tested = setup.testedWorker.emplace(setup.registry.workers.size() - 1);
    std::vector<std::string> underTest;
    for (Candidate& candidate : campaign.candidates) {
        candidate.references.clear();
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
    for (Candidate& candidate : campaign.candidates) {
        if (std::ranges::count(underTest, candidate.name) > 0) {
            matchOffer(currentWorker, candidate);
        }
    }
    current.workers[tested].code = currentWorker.loadedCode();

    design.selfTest =
        current.workers[tested].launch.command == setup.registry.workers[tested].launch.command;
    campaign.ab = std::move(design);
    requireGatedRows(campaign, underTest);
    gateOnRowsUnderTest(campaign, underTest);
    return setup;
}

} // namespace solverscope
