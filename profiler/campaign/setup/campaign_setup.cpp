#include "profiler/campaign/setup/campaign_setup.hpp"

#include "profiler/campaign/setup/references.hpp"
#include "profiler/campaign/setup/schedule.hpp"
#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/environment/host.hpp"
#include "profiler/system/private_paths.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace solverscope {
namespace {

[[noreturn]] void throwNothingRuns(const Campaign& campaign) {
    std::vector<std::string> reasons;
    reasons.reserve(campaign.ineligible.size());
    for (const Ineligible& entry : campaign.ineligible) {
        reasons.push_back(fmt::format("{} cannot run{}{}: {}", entry.candidate,
                                      entry.setting ? " with " : "", entry.setting.value_or(""),
                                      entry.reason));
    }
    throw Error(fmt::format("{}", fmt::join(reasons, "; ")));
}

/// Vectors that no row uses would look as if they had not helped.
void requireUserOfNearNull(const Campaign& campaign) {
    const auto usesThem = [&](const Candidate& candidate) {
        return candidate.takesNearNull &&
               std::ranges::any_of(campaign.plan.preconditioners, [&](const std::string& listed) {
                   const std::string name = candidate.ownPreconditioner.value_or(listed);
                   return name != kNoPreconditioner && name != kJacobi;
               });
    };
    if (std::ranges::any_of(campaign.plan.cases,
                            [](const CaseSource& source) { return source.nearNull.has_value(); }) &&
        std::ranges::none_of(campaign.candidates, usesThem)) {
        throw Error("nothing here uses --near-null; it is for native and cuda-native with the "
                    "preconditioner amg");
    }
}

/// Spells the plan's preconditioners as the candidates do, and refuses one that none of them has.
void checkPreconditioners(Campaign& campaign) {
    std::vector<const char*> known{kNoPreconditioner, kJacobi};
    for (const Candidate& candidate : campaign.candidates) {
        for (const std::string& name : candidate.preconditioners) {
            if (!candidate.ownPreconditioner && std::ranges::count(known, name) == 0) {
                known.push_back(name.c_str());
            }
        }
    }
    for (std::string& name : campaign.plan.preconditioners) {
        for (const Candidate& candidate : campaign.candidates) {
            if (std::ranges::count(known, name) == 0 &&
                std::ranges::count(candidate.preconditioners, name) > 0) {
                throw Error(fmt::format(
                    "{0} chooses its preconditioner by a setting: use --variant {1}={0},"
                    "preconditioner={1}",
                    candidate.variantOf.value_or(candidate.name), name));
            }
        }
        name = known[findName("preconditioner", known, name)];
    }
}

} // namespace

CampaignSetup setUpCampaign(const Plan& plan, const Programs& programs, bool addExternal) {
    validate(plan);
    workerCpus(plan); // Refuses impossible CPUs before the cases take their time to load.
    CampaignSetup setup{.campaign = {.plan = plan, .started = timestamp()}};
    setup.cases = loadCases(plan);
    setup.registry = registerCandidates(plan, programs, addExternal);
    setup.campaign.environment = machineIdentity();
    setup.campaign.environment.merge(programIdentity());
    describeCampaign(setup);
    return setup;
}

void describeCampaign(CampaignSetup& setup) {
    Campaign& campaign = setup.campaign;
    campaign = {.plan = campaign.plan,
                .started = campaign.started,
                .candidates = setup.registry.candidates,
                .environment = campaign.environment};
    for (const LoadedCase& loaded : setup.cases) {
        campaign.cases.push_back(loaded.info);
    }
    // Evidence is shared, so only the registry keeps the paths that a setting may hold.
    campaign.plan.candidates.clear();
    for (Candidate& candidate : campaign.candidates) {
        for (auto& [name, value] : candidate.chosen) {
            value = withoutPrivatePaths(value);
        }
        for (SettingSpec& spec : candidate.settings) {
            spec.defaultValue = withoutPrivatePaths(spec.defaultValue);
        }
        if (candidate.variantOf) {
            std::ranges::find(campaign.plan.variants, candidate.name, &Variant::name)->settings =
                candidate.chosen;
        } else {
            campaign.plan.candidates.push_back(candidate.name);
        }
    }
    checkPreconditioners(campaign);
    requireUserOfNearNull(campaign);
    chooseReferences(campaign.candidates);
    scheduleCampaign(campaign);
    if (campaign.schedule.empty()) {
        throwNothingRuns(campaign);
    }
}

void pinWorkers(CampaignSetup& setup, const std::vector<int>& cpus) {
    for (CandidateRegistry* registry :
         {&setup.registry, setup.currentRegistry ? &*setup.currentRegistry : &setup.registry}) {
        for (WorkerSpec& spec : registry->workers) {
            spec.launch.cpus = cpus;
        }
    }
    setup.campaign.environment["worker_cpus"] = fmt::format("{}", fmt::join(cpus, ","));
}

void measureCopyBandwidth(CampaignSetup& setup) {
    Campaign& campaign = setup.campaign;
    constexpr std::int64_t kFewestEntries = 1024;
    if (std::ranges::all_of(campaign.cases,
                            [](const CaseInfo& info) { return info.nnz < kFewestEntries; })) {
        return;
    }
    for (const auto& [device, ours] :
         {std::pair{Device::Cpu, "native"}, {Device::Gpu, "cuda-native"}}) {
        const auto runsThere = [kind = device](const Candidate& candidate) {
            return candidate.device == kind && !candidate.unavailable;
        };
        WorkerSpec spec = setup.registry.workers[NativeWorker];
        spec.hello.candidates = std::vector<std::string>{ours};
        try {
            if (std::ranges::any_of(campaign.candidates, runsThere)) {
                const double bandwidth = Worker(spec).copyBytesPerSecond(ours);
                campaign.copyBytesPerSecond[nameOf(device)] = bandwidth;
            }
        } catch (const WorkerFault& fault) {
            campaign.environment[fmt::format("{}_copy_bandwidth", nameOf(device))] =
                fmt::format("not measured: {}", fault.what());
        }
    }
}

} // namespace solverscope
