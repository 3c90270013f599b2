#include "profiler/campaign/setup/campaign_setup.hpp"

#include "profiler/campaign/checks/gate.hpp"
#include "profiler/campaign/setup/schedule.hpp"
#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/environment/host.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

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

} // namespace

CampaignSetup setUpCampaign(const Plan& plan, const Programs& programs, bool addExternal) {
    validate(plan);
    workerCpus(plan); // Refuses impossible CPUs before the cases take their time to load.
    CampaignSetup setup{.campaign = {.plan = plan, .started = timestamp()}};
    setup.cases = loadCases(plan);
    setup.registry = registerCandidates(plan, programs, addExternal);

    Campaign& campaign = setup.campaign;
    for (const LoadedCase& loaded : setup.cases) {
        campaign.cases.push_back(loaded.info);
    }
    campaign.candidates = setup.registry.candidates;
    campaign.plan.candidates.clear();
    for (const Candidate& candidate : campaign.candidates) {
        campaign.plan.candidates.push_back(candidate.name);
    }
    campaign.environment = machineIdentity();
    campaign.environment.merge(programIdentity());
    scheduleCampaign(campaign);
    if (campaign.schedule.empty()) {
        throwNothingRuns(campaign);
    }
    return setup;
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

GatedAnswer solveAndGate(Worker& worker, const std::string& candidate, const LoadedCase& loaded,
                         const Options& options, bool history) {
    Answer answer = worker.solve(candidate, history);
    return {{answer.work, applyGate(loaded.problem, answer.x, options.rtol, options.atol)},
            std::move(answer.x),
            std::move(answer.history)};
}

void requireSameOutcome(const Work& gated, const Work& timed) {
    if (timed.status != gated.status) {
        throw WorkerFault(fmt::format("a timed call ended as {}, but the gated call as {}",
                                      timed.statusText(), gated.statusText()));
    }
    // The iteration count may vary a little, because the order of summation can vary.
    if (gated.iterations && timed.iterations &&
        std::abs(static_cast<double>(*timed.iterations) - static_cast<double>(*gated.iterations)) >
            2 + 0.1 * static_cast<double>(*gated.iterations)) {
        throw WorkerFault(fmt::format("a timed call took {} iterations, but the gated call {}; "
                                      "does it start from its last answer?",
                                      *timed.iterations, *gated.iterations));
    }
}

} // namespace solverscope
