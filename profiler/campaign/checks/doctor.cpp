#include "profiler/campaign/checks/doctor.hpp"

#include "profiler/campaign/checks/doctor_facts.hpp"
#include "profiler/campaign/checks/gated_solve.hpp"
#include "profiler/campaign/run/capture_runner.hpp"
#include "profiler/campaign/workers/block_workers.hpp"
#include "profiler/environment/host.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

const Configuration kCheckedConfiguration{.mode = Mode::Device, .fused = true};

Check absenceCheck(const Candidate& candidate, std::size_t worker) {
    const bool gpu = candidate.device == Device::Gpu;
    const std::string remedy =
        worker > PythonWorker ? "To have it, " + remedyFor(static_cast<OwnWorker>(worker))
        : worker == PythonWorker
            ? (gpu ? "It needs a GPU, and its CUDA build in the Python that --python names"
                   : "Install it into the Python that --python or SOLVERSCOPE_PYTHON names")
            : (gpu ? "It needs an NVIDIA GPU and driver, and a build with CUDA 12.4 or later"
                   : "Build or install SolverScope again");
    return {candidate.name,         candidate.name, CheckState::NotAvailable,
            *candidate.unavailable, remedy,         worker == NativeWorker && !gpu};
}

Check solveCheck(const CampaignSetup& setup, const Candidate& candidate, BlockWorkers& workers) {
    const LoadedCase& loaded =
        setup.cases[std::ranges::count(candidate.formats, Format::Dense) > 0 ? 0 : 1];
    Check check{candidate.name, candidate.name, CheckState::Measured};
    try {
        const SolveOptions options =
            optionsFor(setup.campaign.plan, loaded.info, kCheckedConfiguration);
        Worker& worker = workers.workerOf(candidate.name, loaded);
        worker.prepare(candidate, kCheckedConfiguration, options);
        check.broken = !solveToThreshold(worker, candidate.name, loaded, options).solve.gate.passed;
        check.finding =
            fmt::format("{} the gate for {} on the {}", check.broken ? "fails" : "passes",
                        loaded.info.name, candidate.device == Device::Gpu ? "GPU" : "CPU");
    } catch (const WorkerFault& fault) {
        workers.stop(candidate.name);
        check.broken = true;
        check.finding = fault.what();
    }
    if (check.broken) {
        check.remedy = fmt::format(
            "'solverscope solve {} --candidate {}' repeats this; build or install it again",
            loaded.info.name, candidate.name);
    }
    return check;
}

/// Solves with every candidate, and returns the workers' identities by their names.
std::map<std::string, Identity> examineCandidates(const CampaignSetup& setup,
                                                  std::vector<Check>& checks) {
    std::vector<std::string> available;
    for (const Candidate& candidate : setup.registry.candidates) {
        // Always tell the native worker of its GPU candidates, so that it describes them.
        if (!candidate.unavailable || setup.registry.workerOf.at(candidate.name) == NativeWorker) {
            available.push_back(candidate.name);
        }
    }
    PreloadedWorkers preloaded(setup.registry, 1);
    BlockWorkers workers(setup.registry, preloaded, available);
    for (const Candidate& candidate : setup.registry.candidates) {
        checks.push_back(candidate.unavailable
                             ? absenceCheck(candidate, setup.registry.workerOf.at(candidate.name))
                             : solveCheck(setup, candidate, workers));
    }
    std::map<std::string, Identity> identities;
    std::vector<std::string> notes;
    for (WorkerIdentity& worker : workers.identities(notes)) {
        identities[worker.name].merge(worker.identity);
    }
    return identities;
}

Check captureCheck(const CampaignSetup& setup, const Candidate& gpu) {
    Check check{"capture", "CUPTI capture", CheckState::NotTested, "it needs cuda-native"};
    if (gpu.unavailable) {
        return check;
    }
    const Capture capture =
        runCapture(setup, {.loaded = setup.cases.data(),
                           .candidate = &gpu,
                           .configuration = configurationFor(gpu, kCheckedConfiguration)})
            .capture;
    const auto kernels = capture.totals[Lifecycle::Kernels];
    check.state = CheckState::Measured;
    check.broken = !capture.validation.accepted() || !capture.health.problems.empty() ||
                   kernels.value_or(0) == 0;
    check.finding =
        capture.validation.error ? *capture.validation.error
        : !capture.health.problems.empty()
            ? capture.health.problems.front().message
            : fmt::format("{} kernels in {} solves", kernels.value_or(0), capture.repetitions);
    if (check.broken) {
        check.remedy = "Detach other profilers, and build with the CUPTI of a toolkit that the "
                       "driver supports";
    }
    return check;
}

std::vector<Check> examineGpuUse(const CampaignSetup& setup, const Identity& native) {
    std::string why = "it needs a GPU";
    try {
        if (native.contains("gpu_uuid")) {
            WorkerSpec observer = setup.registry.workers[NativeWorker];
            observer.hello.candidates.emplace();
            return gpuUseChecks(Worker(observer).gpuStatus(native.at("gpu_uuid")));
        }
    } catch (const WorkerFault& fault) {
        why = fault.what();
    }
    std::vector<Check> checks = gpuUseChecks({});
    for (Check& check : checks) {
        check = {check.id, check.name, CheckState::NotTested, why};
    }
    return checks;
}

} // namespace

std::vector<Check> examineMachine(Plan plan, const Programs& programs) {
    plan.cases = {{"dense-16"}, {"poisson-8"}};
    plan.candidates = builtInCandidates();
    validate(plan);
    CampaignSetup setup;
    setup.campaign.plan = plan;
    setup.cases = loadCases(plan);
    setup.registry = registerCandidates(plan, {.python = programs.python}, false);
    const Candidate& gpu =
        *std::ranges::find(setup.registry.candidates, "cuda-native", &Candidate::name);

    std::vector<Check> solvers;
    auto identities = examineCandidates(setup, solvers);
    const Identity& native = identities[setup.registry.workers[NativeWorker].name];
    std::vector<Check> checks = hostChecks(machineIdentity(), native,
                                           identities[setup.registry.workers[PythonWorker].name]);
    const auto append = [&](CheckGroup group, const std::vector<Check>& more) {
        for (const Check& check : more) {
            checks.emplace_back(check).group = group;
        }
    };
    append(CheckGroup::Gpu, gpuChecks(native, gpu.unavailable));
    append(CheckGroup::Gpu, examineGpuUse(setup, native));
    append(CheckGroup::Gpu, {captureCheck(setup, gpu)});
    append(CheckGroup::Candidate, solvers);
    return checks;
}

} // namespace solverscope
