#include "profiler/campaign/run/capture_runner.hpp"

#include "profiler/analysis/traces/account/time_split.hpp"
#include "profiler/campaign/checks/gated_solve.hpp"
#include "profiler/campaign/setup/schedule.hpp"
#include "profiler/capture/collector_library.hpp"
#include "profiler/system/private_paths.hpp"
#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

constexpr int kCaptureWarmups = 3;
constexpr int kCaptureRepetitions = 10;

/// Returns false if the first gate failed, so that nothing was captured.
bool driveTracedWorker(const CampaignSetup& setup, const CaptureTarget& target,
                       const Recording& recording, Capture& capture) {
    const std::string& name = target.candidate->name;
    WorkerSpec spec = setup.registryOf(target.side).specFor({name});
    for (const auto& [variable, value] : recording.environment()) {
        spec.launch.environment[variable] = value;
    }
    const SolveOptions options =
        optionsFor(setup.campaign.plan, target.loaded->info, target.configuration);
    Validation& validation = capture.validation;

    Worker worker(spec);
    worker.load(*target.loaded);
    worker.prepare(*target.candidate, target.configuration, options);
    validation.before = solveToThreshold(worker, name, *target.loaded, options).solve;
    if (validation.gateFailed()) {
        return false;
    }
    if (target.probe == Probe::Solve) {
        requireSameOutcome(
            validation.before->work,
            worker.time({name, kCaptureWarmups, kCaptureRepetitions, true}).reply.work);
    } else {
        worker.probe({name, target.probe, kCaptureWarmups, kCaptureRepetitions});
    }
    validation.after = solveAndGate(worker, name, *target.loaded, options).solve;
    capture.identity = worker.identify();
    worker.finish();
    return true;
}

void labelTrace(Trace& trace, const Capture& capture, Probe probe) {
    const Configuration& configuration = capture.configuration;
    // Only solves iterate, so the other probes have no counts per iteration.
    const Work work = probe == Probe::Solve ? capture.validation.before->work : Work{};
    trace.metadata["case"] = capture.caseName;
    trace.metadata["input_sha256"] = capture.inputHash;
    trace.metadata["candidate"] = capture.candidate;
    trace.metadata["configuration"] =
        label(configuration) +
        (probe == Probe::Solve ? "" : fmt::format(", {} probe", nameOf(probe)));
    trace.metadata["scope"] = nameOf(configuration.scope);
    trace.metadata["preconditioner"] = configuration.preconditioner;
    if (configuration.mode) {
        trace.metadata["mode"] = nameOf(*configuration.mode);
    }
    trace.metadata["probe"] = nameOf(probe);
    trace.metadata["repetitions"] = std::to_string(kCaptureRepetitions);
    trace.metadata["gate"] = capture.validation.accepted() ? "passed" : "failed";
    trace.metadata[kMeasuredRangeKey] = kRepetitionRange;
    for (const auto& [key, count] :
         {std::pair{"iterations", work.iterations}, {"matvecs", work.matvecs}}) {
        if (count) {
            trace.metadata[key] = std::to_string(*count);
        }
    }
    for (const char* key : {"gpu", "gpu_uuid", "driver", "binary_sha256"}) {
        if (const auto fact = capture.identity.find(key); fact != capture.identity.end()) {
            trace.metadata[key] = fact->second;
        }
    }
}

/// In graph mode each matvec is a kernel in the loop, so a full trace has at least that many.
void checkGraphLoop(Trace& trace, const Capture& capture) {
    const auto matvecs = capture.validation.before->work.matvecs;
    const auto kernels = countInRange(trace, kRepetitionRange).counts[Lifecycle::Kernels];
    if (matvecs && kernels && *kernels < *matvecs * kCaptureRepetitions &&
        !trace.losses.contains(loss::kGraphLoops)) {
        trace.addLoss(
            loss::kGraphLoops, 1,
            fmt::format("{} kernels for {} matvecs", *kernels, *matvecs * kCaptureRepetitions));
    }
}

void countRepetitions(const Trace& trace, CapturedRow& row) {
    TraceSummary& summary = row.summary;
    summary = summariseTrace(trace, kRepetitionRange);
    if (summary.repetitions && summary.repetitions != kCaptureRepetitions) {
        summary.health.problems.push_back(
            {"missing_range", fmt::format("The trace has {} repetitions where {} were asked for.",
                                          *summary.repetitions, kCaptureRepetitions)});
    }
    row.capture.repetitions = summary.repetitions.value_or(0);
    row.capture.totals = summary.totals;
    row.capture.health = summary.health;
}

} // namespace

std::vector<CaptureTarget> captureTargets(const CampaignSetup& setup) {
    const Campaign& campaign = setup.campaign;
    if (campaign.commands) {
        return {{nullptr, &campaign.candidates.front(), campaign.schedule.front()}};
    }
    const std::vector<std::string>& chosen = campaign.plan.captureCases;
    const std::size_t firstPass = campaign.schedule.size() / campaign.plan.passes;
    std::vector<CaptureTarget> targets;
    for (const LoadedCase& loaded : setup.cases) {
        if (!chosen.empty() && std::ranges::count(chosen, loaded.info.name) == 0) {
            continue;
        }
        for (const Configuration& configuration : std::span(campaign.schedule).first(firstPass)) {
            for (const Candidate* candidate : participants(campaign, loaded.info, configuration)) {
                if (candidate->device == Device::Gpu) {
                    targets.push_back(
                        {&loaded, candidate, configurationFor(*candidate, configuration)});
                }
            }
        }
    }
    return targets;
}

CapturedRow runCapture(const CampaignSetup& setup, const CaptureTarget& target) {
    CapturedRow row{{.caseName = target.loaded->info.name,
                     .inputHash = target.loaded->info.inputHash,
                     .candidate = target.candidate->name,
                     .configuration = target.configuration}};
    try {
        Recording recording(installedCollector(), target.extras);
        if (driveTracedWorker(setup, target, recording, row.capture)) {
            Trace trace = recording.collect();
            labelTrace(trace, row.capture, target.probe);
            if (target.probe == Probe::Solve && target.configuration.mode == Mode::Graph) {
                checkGraphLoop(trace, row.capture);
            }
            countRepetitions(trace, row);
            if (target.side) {
                const LinkedTrace linked(trace);
                row.capture.parts =
                    splitTime(linked, selectEvents(linked, defaultSelection(trace)));
            }
            row.trace = encodeTrace(trace);
        }
    } catch (const Error& error) {
        row.capture.validation.error = withoutPrivatePaths(error.what());
    }
    return row;
}

} // namespace solverscope
