#include "profiler/campaign/run/campaign_runner.hpp"

#include "profiler/campaign/run/block_runner.hpp"
#include "profiler/campaign/run/capture_runner.hpp"
#include "profiler/campaign/setup/programs.hpp"
#include "profiler/system/cancellation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

constexpr int kMostAttempts = 3;

std::string captureTitle(const CaptureTarget& target) {
    return fmt::format("{} on {} ({})", target.candidate->name, target.loaded->info.name,
                       label(target.configuration));
}

/// Both sides of an A/B are captured, and captures finish in this order.
std::vector<CaptureTarget> remainingCaptures(const CampaignSetup& setup, std::size_t finished) {
    std::vector<CaptureTarget> targets;
    for (CaptureTarget& target :
         setup.campaign.plan.capture ? captureTargets(setup) : std::vector<CaptureTarget>{}) {
        if (setup.campaign.ab) {
            target.side = Side::Baseline;
            targets.push_back(target);
            target.side = Side::Current;
        }
        targets.push_back(target);
    }
    std::erase_if(targets, [&](const CaptureTarget& target) {
        return !setup.campaign.runsOn(target.candidate->name, target.side);
    });
    targets.erase(targets.begin(), targets.begin() + static_cast<std::ptrdiff_t>(
                                                         std::min(finished, targets.size())));
    return targets;
}

std::vector<Step> campaignSteps(const CampaignSetup& setup, int firstBlock,
                                const std::vector<CaptureTarget>& targets) {
    std::vector<Step> steps;
    for (int index = firstBlock; index < std::ssize(setup.campaign.schedule); ++index) {
        const std::vector<Step> ofBlock = blockSteps(setup, index);
        steps.insert(steps.end(), ofBlock.begin(), ofBlock.end());
    }
    for (std::size_t i = 0; i < targets.size(); ++i) {
        // A capture spends most of its time starting its worker.
        steps.push_back(
            {fmt::format("Capture {} of {}: {}", i + 1, targets.size(), captureTitle(targets[i])),
             {"capture " + targets[i].candidate->name, "start"}});
    }
    return steps;
}

/// Measures a block again while other load disturbs it, up to `attempts` times in all. An attempt
/// in which something failed is always kept, so that repeating cannot hide a failure.
Block runUndisturbed(const CampaignSetup& setup, int index, int attempts,
                     PreloadedWorkers& preloaded, MachineWatch& watch,
                     const ToleranceFactors& factors, ProgressTracker& progress) {
    Block block = runBlock(setup, index, preloaded, watch, factors, progress);
    while (--attempts > 0 && !block.contention.empty() && everythingAccepted(block)) {
        progress.announce(ProgressKind::Warning,
                          fmt::format("block {} is measured again, because {}", index + 1,
                                      block.contention.front()));
        progress.insertSteps(blockSteps(setup, index));
        Block again = runBlock(setup, index, preloaded, watch, factors, progress);
        again.disturbed = std::move(block.disturbed);
        again.disturbed.push_back({block.started, block.contention, std::move(block.cases)});
        block = std::move(again);
    }
    return block;
}

void captureAndSave(const CampaignSetup& setup, const CaptureTarget& target,
                    EvidenceWriter& evidence, ProgressTracker& progress) {
    progress.nextStep();
    CapturedRow row = runCapture(setup, target);
    row.capture.side = target.side;
    evidence.addCapture(row.capture, row.trace);
    const std::string title = "the capture of " + captureTitle(target);
    if (const Validation& validation = row.capture.validation; !validation.accepted()) {
        progress.announce(ProgressKind::Warning,
                          title + ": " + validation.error.value_or("failed the gate"));
    }
    for (const HealthProblem& problem : row.capture.health.problems) {
        progress.announce(ProgressKind::Warning, title + ": " + problem.message);
    }
    progress.announce(ProgressKind::Saved, "Saved " + title);
}

} // namespace

CampaignState runCampaign(const CampaignSetup& setup, const Evidence& done, MachineWatch& watch,
                          EvidenceWriter& evidence, const ProgressSink& sink) {
    const auto firstBlock = static_cast<int>(done.blocks.size());
    const auto blocks = static_cast<int>(setup.campaign.schedule.size());
    const auto targets = remainingCaptures(setup, done.captures.size());
    ProgressTracker progress(campaignSteps(setup, firstBlock, targets), sink);
    progress.announce(ProgressKind::Saved, "Saved the plan");
    try {
        PreloadedWorkers preloaded(setup.registry, std::max(blocks - firstBlock, 0));
        std::vector<Block> pooled = done.originalBlocks;
        pooled.insert(pooled.end(), done.blocks.begin(), done.blocks.end());
        ToleranceFactors factors;
        for (const Block& block : pooled) {
            factors.remember(block);
        }
        bool loadLasts = false;
        for (int index = firstBlock; index < blocks; ++index) {
            // If load outlasted all the attempts of the last block, this one gets only one.
            const int attempts = loadLasts ? 1 : kMostAttempts;
            const Block block =
                runUndisturbed(setup, index, attempts, preloaded, watch, factors, progress);
            loadLasts = !block.contention.empty();
            requireSameCode(block, pooled);
            evidence.addBlock(block);
            factors.remember(block);
            pooled.push_back({.configuration = block.configuration,
                              .workers = block.workers,
                              .side = block.side});
            for (const std::string& reason : block.contention) {
                progress.announce(ProgressKind::Warning,
                                  fmt::format("block {} is contended: {}", index + 1, reason));
            }
            progress.announce(ProgressKind::Saved, fmt::format("Saved block {}", index + 1));
        }
        for (const CaptureTarget& target : targets) {
            captureAndSave(setup, target, evidence, progress);
        }
    } catch (const Cancelled&) {
        return CampaignState::Cancelled;
    }
    return CampaignState::Complete;
}

} // namespace solverscope
