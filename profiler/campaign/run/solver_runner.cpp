#include "profiler/campaign/run/solver_runner.hpp"

#include "profiler/campaign/setup/programs.hpp"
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

std::size_t blocksLeft(const Campaign& campaign, const Evidence& done) {
    return campaign.paired()
               ? std::numeric_limits<std::size_t>::max()
               : campaign.schedule.size() - std::min(done.blocks.size(), campaign.schedule.size());
}

} // namespace

SolverRunner::SolverRunner(const CampaignSetup& setup, MachineWatch& watch, const Evidence& done)
    : m_setup(setup), m_watch(watch),
      m_preloaded(setup.registry, blocksLeft(setup.campaign, done)) {
    for (const std::vector<Block>* blocks : {&done.originalBlocks, &done.blocks}) {
        for (const Block& block : *blocks) {
            remember(block);
        }
    }
}

void SolverRunner::remember(const Block& block) {
    m_factors.remember(block);
    if (std::ranges::none_of(m_builds, [&](const Block& other) {
            return other.configuration == block.configuration && other.side == block.side &&
                   std::ranges::equal(other.workers, block.workers, {}, &WorkerIdentity::code,
                                      &WorkerIdentity::code);
        })) {
        m_builds.push_back(
            {.configuration = block.configuration, .workers = block.workers, .side = block.side});
    }
}

std::vector<Step> SolverRunner::steps(int index) const {
    const Campaign& campaign = m_setup.campaign;
    const Configuration& configuration = campaign.configurationOfBlock(index);
    const std::string title = blockTitle(campaign, index);
    std::vector<Step> steps{{title + ": starting workers", {"start"}}};
    for (const CaseInfo& info : campaign.cases) {
        const std::string key = "case " + info.name;
        steps.push_back(
            {fmt::format("{}: {} (case {} of {})", title, info.name, steps.size(),
                         campaign.cases.size()),
             {key + label(configuration), key + labelWithoutScope(configuration), key, "case"},
             static_cast<double>(info.nnz + 100'000)});
    }
    return steps;
}

Block SolverRunner::run(int index, ProgressTracker& progress) {
    Block block{index, m_setup.campaign.configurationOfBlock(index), timestamp()};
    block.side = m_setup.campaign.sideOfBlock(index);
    BlockWorkers workers(m_setup.registryOf(block.side), m_preloaded,
                         candidatesOfBlock(m_setup.campaign, block), [&] { progress.repeat(); });
    progress.nextStep();
    m_watch.gpu.observe(0, block);
    workers.start();
    for (const LoadedCase& loaded : m_setup.cases) {
        progress.nextStep();
        workers.stopOwnProcesses();
        CaseRun run = runCase({m_setup, block, workers, m_watch.cpu, m_factors, progress}, loaded);
        if (!run.measurements.empty()) {
            m_watch.gpu.observe(workers.gpuProcesses(), block);
            block.cases.push_back(std::move(run));
        }
    }
    block.workers = workers.identities(block.notes);
    requireSameCode(block, m_builds);
    remember(block);
    return block;
}

CapturedRow SolverRunner::capture(const CaptureTarget& target, ProgressTracker& /*progress*/) {
    return runCapture(m_setup, target);
}

} // namespace solverscope
