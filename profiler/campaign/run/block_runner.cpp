#include "profiler/campaign/run/block_runner.hpp"

#include "profiler/campaign/setup/schedule.hpp"
#include "profiler/campaign/workers/block_workers.hpp"
#include "profiler/environment/host.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

std::vector<std::string> candidatesOfBlock(const Campaign& campaign, const Block& block) {
    std::vector<std::string> names;
    for (const CaseInfo& info : campaign.cases) {
        for (const Candidate* candidate :
             participants(campaign, info, block.configuration, block.side)) {
            if (std::ranges::count(names, candidate->name) == 0) {
                names.push_back(candidate->name);
            }
        }
    }
    return names;
}

} // namespace

std::vector<Step> blockSteps(const CampaignSetup& setup, int index) {
    const Configuration& configuration = setup.campaign.schedule[index];
    const std::optional<Side> side = setup.campaign.sideOfBlock(index);
    const std::string title =
        fmt::format("Block {} of {}, {}{}", index + 1, setup.campaign.schedule.size(),
                    side ? fmt::format("side {}, ", letterOf(*side)) : "", label(configuration));
    std::vector<Step> steps{{title + ": starting workers", {"start"}}};
    for (const CaseInfo& info : setup.campaign.cases) {
        const std::string key = "case " + info.name;
        steps.push_back(
            {fmt::format("{}: {} (case {} of {})", title, info.name, steps.size(),
                         setup.campaign.cases.size()),
             {key + label(configuration), key + labelWithoutScope(configuration), key, "case"},
             static_cast<double>(info.nnz + 100'000)});
    }
    return steps;
}

Block runBlock(const CampaignSetup& setup, int index, PreloadedWorkers& preloaded,
               MachineWatch& watch, const ToleranceFactors& factors, ProgressTracker& progress) {
    Block block{index, setup.campaign.schedule[index], timestamp()};
    block.side = setup.campaign.sideOfBlock(index);
    BlockWorkers workers(setup.registryOf(block.side), preloaded,
                         candidatesOfBlock(setup.campaign, block), [&] { progress.repeat(); });
    progress.nextStep();
    watch.gpu.observe(0, block);
    workers.start();
    for (const LoadedCase& loaded : setup.cases) {
        progress.nextStep();
        workers.stopOwnProcesses();
        CaseRun run = runCase({setup, block, workers, watch.cpu, factors, progress}, loaded);
        if (!run.measurements.empty()) {
            watch.gpu.observe(workers.gpuProcesses(), block);
            block.cases.push_back(std::move(run));
        }
    }
    block.workers = workers.identities(block.notes);
    return block;
}

bool everythingAccepted(const Block& block) {
    return std::ranges::all_of(block.cases, [](const CaseRun& run) {
        return std::ranges::all_of(run.measurements, &Validation::accepted,
                                   &Measurement::validation);
    });
}

} // namespace solverscope
