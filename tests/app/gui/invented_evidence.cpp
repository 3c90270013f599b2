#include "tests/app/gui/invented_evidence.hpp"

#include "profiler/evidence/writer.hpp"

namespace solverscope::test {
namespace {

constexpr GatedSolve kGoodSolve{{Status::Converged, 4, 6}, {true, 2e-7, 3e-6}};

Candidate inventCandidate(const std::string& name) {
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    Candidate candidate{.name = name,
                        .device = has("cuda") ? Device::Gpu : Device::Cpu,
                        .role = has("torch") || has("numpy") ? Role::Control : Role::Native};
    if (name == "torch-cuda") {
        candidate.caveats = {{kInventedCaveat, Scope::Api}};
    }
    return candidate;
}

Block inventBlock(const Campaign& campaign, int index) {
    Block block{.index = index, .configuration = campaign.schedule[index]};
    const std::int64_t nativeNs = block.configuration.scope == Scope::Api ? 3'000'000 : 1'000'000;
    for (const CaseInfo& info : campaign.cases) {
        CaseRun& run = block.cases.emplace_back(CaseRun{.caseName = info.name});
        for (const Candidate& candidate : campaign.candidates) {
            const std::int64_t ns = candidate.role == Role::Control ? 2'000'000 : nativeNs;
            run.measurements.push_back({candidate.name, {kGoodSolve, kGoodSolve}, {ns, ns, ns}});
        }
    }
    return block;
}

void inventCaptures(Evidence& evidence, const Configuration& configuration) {
    for (const CaseInfo& info : evidence.campaign.cases) {
        for (const Candidate& candidate : evidence.campaign.candidates) {
            if (candidate.device != Device::Gpu) {
                continue;
            }
            Capture capture{.caseName = info.name,
                            .candidate = candidate.name,
                            .configuration = configurationFor(candidate, configuration),
                            .validation = {kGoodSolve, kGoodSolve},
                            .repetitions = 10};
            capture.totals.values.fill(0);
            capture.totals[Lifecycle::Malloc] = configuration.scope == Scope::Api ? 60 : 0;
            capture.totals[Lifecycle::Launch] = 575;
            evidence.captures.push_back(capture);
        }
    }
}

} // namespace

Evidence inventEvidence(const Plan& plan) {
    Evidence evidence{.name = "invented",
                      .hash = "0123456789abcdef",
                      .state = CampaignState::Complete,
                      .campaign = {.plan = plan, .environment = {{"cpu", "Imaginary CPU"}}}};
    Campaign& campaign = evidence.campaign;
    for (const CaseSource& source : plan.cases) {
        campaign.cases.push_back({.name = source.matrix});
    }
    // The writer would look for a file behind every name that is not built in.
    campaign.plan.cases = {{.matrix = "dense-64"}};
    std::ranges::transform(plan.candidates, std::back_inserter(campaign.candidates),
                           inventCandidate);
    campaign.ineligible = {{.candidate = "jax-cg", .reason = "JAX is not installed"}};
    for (int pass = 0; pass < plan.passes; ++pass) {
        for (const std::string& preconditioner : plan.preconditioners) {
            for (const Mode mode : plan.modes) {
                for (const Scope scope : plan.scopes) {
                    campaign.schedule.push_back(
                        {scope, preconditioner, plan.algorithm, mode, true});
                    evidence.blocks.push_back(
                        inventBlock(campaign, static_cast<int>(evidence.blocks.size())));
                    if (plan.capture && pass == 0) {
                        inventCaptures(evidence, campaign.schedule.back());
                    }
                }
            }
        }
    }
    return evidence;
}

Evidence inventAb(Plan plan) {
    const AbDesign design{.order = kConfirmationOrder};
    plan.passes = static_cast<int>(design.order.size());
    Evidence evidence = inventEvidence(plan);
    evidence.campaign.ab = design;
    for (Block& block : evidence.blocks) {
        block.side = evidence.campaign.sideOfBlock(block.index);
        if (block.side == Side::Current && block.configuration.scope == Scope::Api) {
            for (CaseRun& run : block.cases) {
                run.measurements.front().nanoseconds.assign(3, 3'600'000);
            }
        }
    }
    return evidence;
}

Evidence inventAmg(const std::vector<std::string>& preconditioners) {
    Evidence evidence = inventEvidence({.cases = {{.matrix = "dense-64"}},
                                        .candidates = {"native", "amg"},
                                        .scopes = {Scope::Prepared},
                                        .preconditioners = preconditioners});
    std::vector<Candidate>& candidates = evidence.campaign.candidates;
    candidates[0].setup = SetupKind::Timed;
    candidates[1] = {.name = "amg",
                     .role = Role::Control,
                     .setup = SetupKind::Timed,
                     .ownPreconditioner = "gamg",
                     .variantOf = "petsc"};
    for (Block& block : evidence.blocks) {
        std::vector<Measurement>& measured = block.cases[0].measurements;
        measured[0].setupNanoseconds = {100'000};
        measured[1].setupNanoseconds = {2'000'000};
        measured[1].nanoseconds.assign(3, 250'000);
    }
    return evidence;
}

std::filesystem::path saveEvidence(const Evidence& evidence, const std::filesystem::path& folder) {
    EvidenceWriter writer(folder, evidence.campaign);
    for (const Block& block : evidence.blocks) {
        writer.addBlocks({&block, 1});
    }
    for (const Capture& capture : evidence.captures) {
        writer.addCapture(capture, {});
    }
    writer.setState(evidence.state);
    return folder;
}

} // namespace solverscope::test
