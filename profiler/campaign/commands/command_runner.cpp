#include "profiler/campaign/commands/command_runner.hpp"

#include "profiler/analysis/traces/account/time_split.hpp"
#include "profiler/capture/collector_library.hpp"
#include "profiler/environment/host.hpp"
#include "profiler/system/private_paths.hpp"
#include "profiler/trace/file/trace_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace solverscope {
namespace {

/// The output may hold anything, so the user sees it and the evidence never gets it.
void showFailure(ProgressTracker& progress, const std::string& what, const std::string& output) {
    constexpr std::ptrdiff_t kShownLines = 10;
    std::vector<std::string> lines;
    std::istringstream stream(output);
    for (std::string line; std::getline(stream >> std::ws, line);) {
        lines.push_back(line);
    }
    lines.erase(lines.begin(), lines.end() - std::min(kShownLines, std::ssize(lines)));
    progress.announce(ProgressKind::CommandFailed,
                      lines.empty() ? what + ", and printed nothing."
                                    : fmt::format("{}. Its last output:\n    {}", what,
                                                  fmt::join(lines, "\n    ")));
}

void summariseRun(CapturedRow& row, Trace trace, const CommandDesign& design, const TimedRun& run) {
    if (design.range) {
        trace.metadata[kMeasuredRangeKey] = *design.range;
    }
    trace.metadata.insert(row.capture.identity.begin(), row.capture.identity.end());
    row.summary = summariseTrace(trace, design.range);
    Capture& capture = row.capture;
    capture.repetitions = 1;
    capture.totals = row.summary.totals;
    capture.health = row.summary.health;
    const LinkedTrace linked(trace);
    const SelectedEvents selected = selectEvents(linked, defaultSelection(trace));
    capture.parts = splitTime(linked, selected);
    if (!design.range && !capture.parts.empty()) {
        const auto outsideNs = std::max<std::int64_t>(run.nanoseconds - selected.elapsedNs(), 0);
        capture.parts.push_back(
            {TimeUse::Idle, kOutsideCudaPart, 0, static_cast<double>(outsideNs)});
    }
    row.trace = encodeTrace(trace);
}

} // namespace

CommandRunner::CommandRunner(const CampaignSetup& setup, MachineWatch& watch,
                             std::span<const Block> done)
    : m_setup(setup), m_plan(setup.campaign.plan), m_watch(watch), m_runsPerBlock(m_plan.rounds) {
    if (!done.empty() && !done.front().cases.empty() && !done.front().cases.front().order.empty()) {
        m_runsPerBlock = m_plan.rounds.value_or(done.front().cases.front().order.size());
    }
}

std::vector<Step> CommandRunner::steps(int index) const {
    return {{blockTitle(m_setup.campaign, index), {"block"}}};
}

TimedLaunch CommandRunner::launchOf(const std::vector<std::string>& words) const {
    // Timed runs are never traced.
    return {{words,
             {{"CUDA_INJECTION64_PATH", std::nullopt}, {"NVTX_INJECTION64_PATH", std::nullopt}},
             m_watch.cpu.cpus()},
            m_plan.timeoutSeconds};
}

TimedRun CommandRunner::runChecked(Side side, TimedLaunch request, Validation& validation,
                                   ProgressTracker& progress) const {
    const std::vector<std::string>& check = m_setup.commands->check;
    const auto whileWaiting = [&] { progress.repeat(); };
    request.keepsOutput = !check.empty();
    TimedRun run = m_timer.run(std::move(request), whileWaiting);
    if (run.failure) {
        validation.error = "the command " + *run.failure;
        showFailure(progress, fmt::format("The {} command {}", nameOf(side), *run.failure),
                    run.lastOutput);
    } else if (!check.empty()) {
        TimedLaunch checking = launchOf(check);
        checking.readsOutput = true;
        checking.launch.environment["SOLVERSCOPE_SIDE"] = nameOf(side);
        const TimedRun verdict = m_timer.run(std::move(checking), whileWaiting);
        validation.outputCheck = verdict.failure ? OutputCheck::Rejected : OutputCheck::Passed;
        if (verdict.failure) {
            validation.error = "the check command rejected its output: it " + *verdict.failure;
            showFailure(
                progress,
                fmt::format("The check of the {} command {}", nameOf(side), *verdict.failure),
                verdict.lastOutput);
            showFailure(progress, fmt::format("The {} command had ended normally", nameOf(side)),
                        run.lastOutput);
        }
    }
    return run;
}

void CommandRunner::sample(Block& block, ProgressTracker& progress) {
    const Side side = *block.side;
    CaseRun& own = block.cases.front();
    Measurement& measurement = own.measurements.front();
    if (const auto failure = m_failures.find(side); failure != m_failures.end()) {
        measurement.validation = failure->second;
        return;
    }
    TimedLaunch request = launchOf(m_setup.commands->of(side));
    request.range = m_setup.campaign.commands->range;
    const int warmups = m_warm.insert(side).second ? m_plan.warmups : 0;
    for (int i = -warmups; i < m_runsPerBlock.value_or(1); ++i) {
        const auto start = std::chrono::steady_clock::now();
        const TimedRun run = runChecked(side, request, measurement.validation, progress);
        if (measurement.validation.error) {
            m_failures[side] = measurement.validation;
            return;
        }
        if (i < 0) {
            continue;
        }
        const std::chrono::duration<double> cost = std::chrono::steady_clock::now() - start;
        m_runsPerBlock = m_runsPerBlock.value_or(
            std::clamp<double>(m_plan.secondsPerRow / cost.count(), 1, kUsualRounds));
        own.order.push_back({0});
        measurement.nanoseconds.push_back(run.nanoseconds);
        measurement.cpuNanoseconds.push_back(run.cpuNanoseconds);
        measurement.peakBytes = std::max(measurement.peakBytes.value_or(0), run.peakBytes);
    }
}

Identity CommandRunner::identityOf(Side side) const {
    Identity identity = m_watch.gpu.identity();
    for (const Program& program : m_setup.campaign.programs) {
        if (program.side == side) {
            identity["binary_sha256"] = program.sha256;
        }
    }
    return identity;
}

Block CommandRunner::run(int index, ProgressTracker& progress) {
    const Campaign& campaign = m_setup.campaign;
    Block block{index, campaign.configurationOfBlock(index), timestamp()};
    block.side = campaign.sideOfBlock(index);
    block.workers = {{kCommandCandidate, {kCommandCandidate}, identityOf(*block.side)}};
    block.cases.push_back({campaign.commands->name});
    block.cases.front().measurements.push_back(
        {kCommandCandidate, {.outputCheck = OutputCheck::Unchecked}});
    progress.nextStep();
    m_watch.gpu.observe(0, block);
    m_watch.cpu.observe({}, [&] { sample(block, progress); }, block);
    return block;
}

CapturedRow CommandRunner::capture(const CaptureTarget& target, ProgressTracker& progress) {
    const Side side = *target.side;
    const std::vector<std::string>& words = m_setup.commands->of(side);
    CapturedRow row{{.caseName = m_setup.campaign.commands->name,
                     .candidate = kCommandCandidate,
                     .configuration = target.configuration,
                     .validation = {.outputCheck = OutputCheck::Unchecked},
                     .identity = identityOf(side)}};
    try {
        Recording recording(installedCollector());
        recording.addMetadata("program", std::filesystem::path(words.front()).filename());
        TimedLaunch request = launchOf(words);
        for (const auto& [variable, value] : recording.environment()) {
            request.launch.environment[variable] = value;
        }
        const TimedRun run = runChecked(side, request, row.capture.validation, progress);
        summariseRun(row, recording.collect(), *m_setup.campaign.commands, run);
    } catch (const Error& error) {
        row.capture.validation.error = withoutPrivatePaths(error.what());
    }
    return row;
}

} // namespace solverscope
