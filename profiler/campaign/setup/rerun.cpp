#include "profiler/campaign/setup/rerun.hpp"

#include "profiler/evidence/documents.hpp"
#include "profiler/system/shell_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

void requireNamedWorkers(const Campaign& stored, const RerunPrograms& given) {
    std::size_t further = 0;
    for (const Program& program : stored.programs) {
        if (program.ours) {
            continue;
        }
        const bool named = program.side == Side::Baseline ? given.sides.baseline.has_value()
                           : program.side                 ? given.sides.current.has_value()
                                          : ++further <= given.programs.workers.size() +
                                                             given.programs.solvers.size();
        if (!named) {
            throw Error(fmt::format(
                "the evidence was recorded with the worker '{:.200}', which is not this "
                "SolverScope's own. No command is taken from evidence: if you trust that worker "
                "and want it run, name it with --{}",
                program.name, program.side ? nameOf(*program.side) : "worker or --solver"));
        }
    }
}

Plan withGivenVariants(Plan plan, const std::vector<Variant>& given) {
    for (const Variant& variant : given) {
        const auto stored = std::ranges::find(plan.variants, variant.name, &Variant::name);
        if (stored == plan.variants.end()) {
            throw Error(fmt::format("{} is not a variant of the evidence", variant.name));
        }
        *stored = variant;
    }
    return plan;
}

/// The running worker says which settings are text, since the evidence could lie about that.
void requireGivenTexts(const CampaignSetup& setup, const Campaign& stored,
                       const std::vector<Variant>& given) {
    for (const Variant& variant : stored.plan.variants) {
        const Candidate& running = *setup.campaign.findCandidate(variant.name);
        const bool hasText = std::ranges::any_of(running.settings, [&](const SettingSpec& spec) {
            return spec.kind == SettingKind::Text && running.chosen.contains(spec.name);
        });
        if (hasText && std::ranges::count(given, variant.name, &Variant::name) == 0) {
            throw Error(fmt::format(
                "the variant {} has a text setting, which may name files and is never taken from "
                "evidence. If you trust it, give it again: --variant {}",
                variant.name, joinWords({variantText(variant)})));
        }
        if (running.variantOf != variant.candidate || running.chosen != variant.settings) {
            throw Error(fmt::format("this is not the variant of the evidence, which is {}",
                                    variantText(variant)));
        }
    }
}

/// Restores the stored names of the cases, since a copy of a file may have another name.
void adoptCases(CampaignSetup& setup, const Campaign& stored) {
    if (setup.cases.size() != stored.cases.size()) {
        throw Error(fmt::format("the evidence has {} cases and this plan has {}",
                                stored.cases.size(), setup.cases.size()));
    }
    for (std::size_t i = 0; i < stored.cases.size(); ++i) {
        CaseInfo& info = setup.cases[i].info;
        if (info.inputHash != stored.cases[i].inputHash) {
            throw Error(fmt::format("the input hash of {} is {:.16} here and {:.16} in the "
                                    "evidence, so it is not the same system",
                                    stored.cases[i].name, info.inputHash,
                                    stored.cases[i].inputHash));
        }
        info = stored.cases[i];
    }
    setup.campaign.cases = stored.cases;
}

void adoptCandidates(CampaignSetup& setup, const Campaign& stored) {
    for (Candidate& candidate : setup.campaign.candidates) {
        const Candidate* old = stored.findCandidate(candidate.name);
        if (old == nullptr) {
            throw Error(fmt::format("{} is not a candidate of the evidence", candidate.name));
        }
        if (candidate.unavailable && !old->unavailable) {
            throw Error(fmt::format("{} ran in the evidence and cannot run here: {}",
                                    candidate.name, *candidate.unavailable));
        }
        // The caveats and the set-up are facts about the worker that runs now.
        const Candidate running = std::exchange(candidate, *old);
        candidate.setup = old->setup == SetupKind::Timed ? running.setup : old->setup;
        candidate.caveats = running.caveats;
    }
}

/// If a plan leaves a limit open, the stored cases hold the value that ran.
void acceptRecordedLimit(std::optional<int>& given, const std::optional<int>& planned,
                         const Campaign& stored, int CaseInfo::* recorded) {
    if (given && !planned &&
        std::ranges::count(stored.cases, *given, recorded) == std::ssize(stored.cases)) {
        given.reset();
    }
}

CampaignSetup setUpCommandRerun(const Campaign& stored, const Plan& plan,
                                const std::optional<CommandTexts>& given) {
    if (!stored.commands || !stored.ab) {
        throw Error("the evidence is not an A/B of two commands, so it has no --baseline-command");
    }
    if (!given || given->check.has_value() != stored.commands->checked) {
        throw Error(fmt::format("no command is taken from evidence: give --baseline-command and "
                                "--current-command again, {} --check-command",
                                stored.commands->checked ? "and" : "with no"));
    }
    AbDesign design = *stored.ab;
    design.confirms.reset();
    return setUpCommandAb(plan, *given, *stored.commands, design);
}

} // namespace

CampaignSetup setUpRerun(const Campaign& stored, const Plan& plan, const RerunPrograms& given) {
    if (stored.commands || given.commands) {
        return setUpCommandRerun(stored, plan, given.commands);
    }
    requireNamedWorkers(stored, given);
    if ((!stored.ab || stored.ab->variants) && (given.sides.baseline || given.sides.current)) {
        throw Error(
            "the evidence is not an A/B of two workers, so it has no --baseline or --current");
    }
    const Plan whole = withGivenVariants(plan, given.variants);
    // The rules refer to cases by name, so they are added after the stored names are restored.
    CampaignSetup setup = stored.ab
                              ? setUpAbCampaign(whole, given.programs, given.sides,
                                                {.order = stored.ab->order,
                                                 .variants = stored.ab->variants,
                                                 .timeLimitSeconds = stored.ab->timeLimitSeconds,
                                                 .tracedRuns = stored.ab->tracedRuns},
                                                false)
                              : setUpCampaign(whole, given.programs);
    requireGivenTexts(setup, stored, given.variants);
    adoptCases(setup, stored);
    adoptCandidates(setup, stored);
    if (stored.ab) {
        setup.campaign.ab->rules = stored.ab->rules;
    }
    return setup;
}

void adoptCampaign(CampaignSetup& setup, const Campaign& stored) {
    Plan& plan = setup.campaign.plan;
    acceptRecordedLimit(plan.maxIterations, stored.plan.maxIterations, stored,
                        &CaseInfo::maxIterations);
    acceptRecordedLimit(plan.residualRefresh, stored.plan.residualRefresh, stored,
                        &CaseInfo::residualRefresh);
    if (const auto difference = planDifference(stored.plan, plan)) {
        throw Error(fmt::format("this is not the plan of the evidence: {}", *difference));
    }
    if (stored.candidates.size() != setup.campaign.candidates.size()) {
        throw Error(fmt::format("the evidence describes {} candidates and its plan names {}",
                                stored.candidates.size(), setup.campaign.candidates.size()));
    }
    adoptCases(setup, stored);
    adoptCandidates(setup, stored);
    setup.campaign.ineligible = stored.ineligible;
    setup.campaign.schedule = stored.schedule;
}

} // namespace solverscope
