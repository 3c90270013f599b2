#include "profiler/campaign/checks/doctor.hpp"

#include "profiler/campaign/checks/doctor_facts.hpp"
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
    const char* remedy =
        worker == PythonWorker
            ? (gpu ? "It needs a GPU, and its CUDA build in the Python that --python names"
                   : "Install it into the Python that --python or SOLVERSCOPE_PYTHON names")
            : (gpu ? "It needs an NVIDIA GPU and driver, and a build with CUDA 12.4 or later"
                   : "Build or install SolverScope again");
    return {candidate.name, CheckState::NotAvailable, *candidate.unavailable, remedy,
            worker == NativeWorker && !gpu};
}

Check solveCheck(const Bench& bench, const Candidate& candidate, Crew& crew) {
    const LoadedCase& loaded =
        bench.cases[std::ranges::count(candidate.formats, Format::Dense) > 0 ? 0 : 1];
    Check check{candidate.name, CheckState::Measured};
    try {
        const Options options = optionsFor(bench.campaign.plan, loaded.info, kCheckedConfiguration);
        Worker& worker = crew.workerOf(candidate.name, loaded);
        worker.prepare(candidate, kCheckedConfiguration, options);
        check.broken = !solveAndGate(worker, candidate.name, loaded, options).solve.gate.passed;
        check.finding =
            fmt::format("{} the gate for {} on the {}", check.broken ? "fails" : "passes",
                        loaded.info.name, candidate.device == Device::Gpu ? "GPU" : "CPU");
    } catch (const WorkerFault& fault) {
        crew.dismiss(candidate.name);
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
std::map<std::string, Identity> examineCandidates(const Bench& bench, std::vector<Check>& checks) {
    std::vector<std::string> available;
    for (const Candidate& candidate : bench.roster.candidates) {
        // The native worker is told of its GPU candidates in any case, so that it describes them.
        if (!candidate.unavailable || bench.roster.workerOf.at(candidate.name) == NativeWorker) {
            available.push_back(candidate.name);
        }
    }
    Reserve reserve(bench.roster, 1);
    Crew crew(bench.roster, reserve, available);
    for (const Candidate& candidate : bench.roster.candidates) {
        checks.push_back(candidate.unavailable
                             ? absenceCheck(candidate, bench.roster.workerOf.at(candidate.name))
                             : solveCheck(bench, candidate, crew));
    }
    std::map<std::string, Identity> identities;
    std::vector<std::string> notes;
    for (WorkerIdentity& worker : crew.identities(notes)) {
        identities[worker.name] = std::move(worker.identity);
    }
    return identities;
}

Check captureCheck(const Bench& bench, const Candidate& gpu) {
    Check check{"CUPTI capture", CheckState::NotTested, "it needs cuda-native"};
    if (gpu.unavailable) {
        return check;
    }
    const Capture capture =
        runCapture(bench, {.loaded = bench.cases.data(),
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

std::vector<Check> examineGpuUse(const Bench& bench, const Identity& native) {
    std::string why = "it needs a GPU";
    try {
        if (native.contains("gpu_uuid")) {
            WorkerSpec observer = bench.roster.workers[NativeWorker];
            observer.hello.candidates.emplace();
            return gpuUseChecks(Worker(observer).gpuStatus(native.at("gpu_uuid")));
        }
    } catch (const WorkerFault& fault) {
        why = fault.what();
    }
    std::vector<Check> checks = gpuUseChecks({});
    for (Check& check : checks) {
        check = {check.name, CheckState::NotTested, why};
    }
    return checks;
}

} // namespace

std::vector<Check> examineMachine(Plan plan, const Programs& programs) {
    plan.cases = {{"dense-16"}, {"poisson-8"}};
    plan.candidates = builtInCandidates();
    validate(plan);
    Bench bench;
    bench.campaign.plan = plan;
    bench.cases = loadCases(plan);
    bench.roster = assembleRoster(plan, {.python = programs.python}, false);
    const Candidate& gpu =
        *std::ranges::find(bench.roster.candidates, "cuda-native", &Candidate::name);

    std::vector<Check> solvers;
    auto identities = examineCandidates(bench, solvers);
    const Identity& native = identities[bench.roster.workers[NativeWorker].name];
    std::vector<Check> checks =
        hostChecks(machineIdentity(), native, identities[bench.roster.workers[PythonWorker].name]);
    for (const std::vector<Check>& more :
         {gpuChecks(native, gpu.unavailable), examineGpuUse(bench, native),
          std::vector{captureCheck(bench, gpu)}, solvers}) {
        checks.insert(checks.end(), more.begin(), more.end());
    }
    return checks;
}

} // namespace solverscope
