#include "profiler/campaign/run/campaign_runner.hpp"

#include "profiler/analysis/row_key.hpp"
#include "profiler/campaign/commands/command_runner.hpp"
#include "profiler/campaign/run/paired_runner.hpp"
#include "profiler/campaign/run/solver_runner.hpp"
#include "profiler/system/cancellation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

constexpr int kMostAttempts = 3;

RowKey keyOfTarget(const Campaign& campaign, const CaptureTarget& target) {
    return {campaign.commands ? campaign.commands->name : target.loaded->info.name,
            target.candidate->name, target.configuration, !campaign.commands};
}

/// The sides of an A/B take turns, as ABBA. `finished` are left out.
std::vector<CaptureTarget> remainingCaptures(const CampaignSetup& setup,
                                             std::vector<Capture> finished) {
    const Campaign& campaign = setup.campaign;
    std::vector<CaptureTarget> targets;
    for (CaptureTarget& target :
         campaign.plan.capture ? captureTargets(setup) : std::vector<CaptureTarget>{}) {
        for (int turn = 0; turn < (campaign.ab ? 2 * campaign.ab->tracedRuns : 1); ++turn) {
            if (campaign.ab) {
                target.side = (turn + 1) % 4 < 2 ? Side::Baseline : Side::Current;
            }
            const auto done = std::ranges::find_if(finished, [&](const Capture& capture) {
                return keyOf(campaign, capture) == keyOfTarget(campaign, target) &&
                       capture.side == target.side;
            });
            if (done != finished.end()) {
                finished.erase(done);
            } else if (campaign.runsOn(target.candidate->name, target.side)) {
                targets.push_back(target);
            }
        }
    }
    return targets;
}

std::vector<Step> captureSteps(const Campaign& campaign,
                               const std::vector<CaptureTarget>& targets) {
    std::vector<Step> steps;
    steps.reserve(targets.size());
    for (const CaptureTarget& target : targets) {
        // A capture spends most of its time starting its process.
        steps.push_back({fmt::format("Capture {} of {}: {}", steps.size() + 1, targets.size(),
                                     label(keyOfTarget(campaign, target))),
                         {"capture " + target.candidate->name, "start"}});
    }
    return steps;
}

/// Measures a block again while other load disturbs it, up to `attempts` times in all. An attempt
/// in which something failed is always kept, so that repeating cannot hide a failure.
Block runUndisturbed(BlockRunner& runner, int index, int attempts, ProgressTracker& progress) {
    Block block = runner.run(index, progress);
    while (--attempts > 0 && !block.contention.empty() && everythingAccepted(block)) {
        progress.announce(ProgressKind::Warning,
                          fmt::format("block {} is measured again, because {}", index + 1,
                                      block.contention.front()));
        progress.insertSteps(runner.steps(index));
        Block again = runner.run(index, progress);
        again.disturbed = std::move(block.disturbed);
        again.disturbed.push_back({block.started, block.contention, std::move(block.cases)});
        block = std::move(again);
    }
    return block;
}

/// Returns whether all the results were accepted.
bool runSchedule(const Campaign& campaign, const Evidence& done, BlockRunner& runner,
                 EvidenceWriter& evidence, ProgressTracker& progress) {
    const auto first = static_cast<int>(done.blocks.size());
    const auto blocks = static_cast<int>(campaign.schedule.size());
    for (int index = blocks; index-- > first;) {
        progress.insertSteps(runner.steps(index));
    }
    bool accepted = true;
    bool loadLasts = false;
    for (int index = first; index < blocks; ++index) {
        // If load outlasted all the attempts of the last block, this one gets only one.
        const Block block = runUndisturbed(runner, index, loadLasts ? 1 : kMostAttempts, progress);
        loadLasts = !block.contention.empty();
        accepted = accepted && everythingAccepted(block);
        evidence.addBlocks({&block, 1});
        for (const std::string& reason : block.contention) {
            progress.announce(ProgressKind::Warning,
                              fmt::format("block {} is contended: {}", index + 1, reason));
        }
        progress.announce(ProgressKind::Saved, fmt::format("Saved block {}", index + 1));
    }
    return accepted;
}

/// A row is not traced again on a side where that has failed or shown nothing.
void runCaptures(const Campaign& campaign, const std::vector<CaptureTarget>& targets,
                 BlockRunner& runner, EvidenceWriter& evidence, ProgressTracker& progress) {
    std::set<std::pair<RowKey, std::optional<Side>>> useless;
    for (const CaptureTarget& target : targets) {
        const RowKey key = keyOfTarget(campaign, target);
        progress.nextStep();
        if (useless.contains({key, target.side})) {
            continue;
        }
        CapturedRow row = runner.capture(target, progress);
        row.capture.side = target.side;
        evidence.addCapture(row.capture, row.trace);
        const std::string title = "the capture of " + label(key);
        const Validation& validation = row.capture.validation;
        if (!validation.accepted()) {
            progress.announce(ProgressKind::Warning,
                              title + ": " + validation.error.value_or("failed the gate"));
        }
        if (!validation.accepted() || row.capture.parts.empty()) {
            useless.insert({key, target.side});
        }
        for (const HealthProblem& problem : row.capture.health.problems) {
            progress.announce(ProgressKind::Warning, title + ": " + problem.message);
        }
        progress.announce(ProgressKind::Saved, "Saved " + title);
    }
}

std::unique_ptr<BlockRunner> runnerFor(const CampaignSetup& setup, MachineWatch& watch,
                                       const Evidence& done) {
    if (setup.commands) {
        return std::make_unique<CommandRunner>(setup, watch, done.blocks);
    }
    return std::make_unique<SolverRunner>(setup, watch, done);
}

} // namespace

CampaignState runCampaign(const CampaignSetup& setup, const Evidence& done, MachineWatch& watch,
                          EvidenceWriter& evidence, const ProgressSink& sink) {
    const Campaign& campaign = setup.campaign;
    const auto targets = remainingCaptures(setup, done.captures);
    ProgressTracker progress(captureSteps(campaign, targets), sink);
    progress.announce(ProgressKind::Saved, "Saved the plan");
    try {
        const std::unique_ptr<BlockRunner> runner = runnerFor(setup, watch, done);
        const bool accepted = campaign.paired()
                                  ? runPairs(campaign, done, *runner, evidence, sink)
                                  : runSchedule(campaign, done, *runner, evidence, progress);
        // Other rows may be worth tracing when one has failed, but two commands are the only row.
        if (accepted || !campaign.commands) {
            runCaptures(campaign, targets, *runner, evidence, progress);
        }
    } catch (const Cancelled&) {
        return CampaignState::Cancelled;
    }
    return CampaignState::Complete;
}

} // namespace solverscope
