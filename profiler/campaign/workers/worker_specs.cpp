#include "profiler/campaign/workers/worker_specs.hpp"

#include "profiler/campaign/machine/machine_locks.hpp"
#include "profiler/campaign/workers/catalogue.hpp"
#include "profiler/environment/host.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/system/native_worker.hpp"
#include "profiler/system/private_paths.hpp"
#include "profiler/system/shell_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <utility>

namespace solverscope {
namespace {

WorkerSpec quietWorker(const Plan& plan, std::string name, std::vector<std::string> command) {
    const std::string threads = std::to_string(plan.threads);
    return {.name = std::move(name),
            .launch = {.command = std::move(command),
                       .environment = {{"OMP_NUM_THREADS", threads},
                                       {"OPENBLAS_NUM_THREADS", threads},
                                       {"MKL_NUM_THREADS", threads},
                                       {"CUBLAS_WORKSPACE_CONFIG", ":4096:8"},
                                       {"XLA_PYTHON_CLIENT_PREALLOCATE", "false"},
                                       {"CUDA_LAUNCH_BLOCKING", std::nullopt},
                                       // Timed runs are never traced.
                                       {"CUDA_INJECTION64_PATH", std::nullopt},
                                       {"NVTX_INJECTION64_PATH", std::nullopt}},
                       .cpus = workerCpus(plan)},
            .hello = {.threads = plan.threads, .device = plan.device},
            .timeoutSeconds = plan.timeoutSeconds};
}

std::string defaultPython() {
    if (const char* chosen = std::getenv("SOLVERSCOPE_PYTHON"); chosen != nullptr && *chosen != 0) {
        return chosen;
    }
    std::string recorded;
    std::getline(std::ifstream(helperPath("python-interpreter")), recorded);
    std::error_code ignored;
    return std::filesystem::exists(recorded, ignored) ? recorded : "python3";
}

void startThroughMpi(WorkerSpec& spec, const Plan& plan,
                     const std::optional<std::string>& launcher) {
    std::vector<std::string> words = splitWords(launcher.value_or("mpirun"));
    if (words.empty()) {
        throw Error("--mpi-launcher is empty");
    }
    if (std::ranges::none_of(words, [](const std::string& word) {
            return word == "-n" || word == "-np" || word == "--np" || word.starts_with("--ntasks");
        })) {
        words.insert(words.end(), {"-n", std::to_string(plan.threads)});
    }
    spec.launch.command.insert(spec.launch.command.begin(), words.begin(), words.end());
    spec.throughMpi = true;
    auto& environment = spec.launch.environment;
    environment["OMP_NUM_THREADS"] = environment["OPENBLAS_NUM_THREADS"] = "1";
    environment["OMPI_ALLOW_RUN_AS_ROOT"] = environment["OMPI_ALLOW_RUN_AS_ROOT_CONFIRM"] = "1";
    // Open MPI's own report of a dead rank would hide the rank's last output.
    environment["OMPI_MCA_orte_execute_quiet"] = "1";
    if (!launcher) {
        // The ranks share out the CPUs that the campaign has locked.
        environment["OMPI_MCA_hwloc_base_binding_policy"] = "none";
        environment["OMPI_MCA_rmaps_base_oversubscribe"] = "1";
        environment["OMPI_MCA_mpi_yield_when_idle"] = "0";
        environment["PRTE_MCA_hwloc_default_binding_policy"] = "none";
        environment["PRTE_MCA_rmaps_default_mapping_policy"] = ":oversubscribe";
    }
}

} // namespace

std::vector<int> workerCpus(const Plan& plan) {
    const std::vector<int> allowed = allowedCpus();
    for (const int cpu : plan.cpus) {
        if (!std::ranges::binary_search(allowed, cpu)) {
            throw Error(fmt::format("CPU {} is not available; this process may use {}", cpu,
                                    fmt::join(allowed, ",")));
        }
    }
    const std::vector<int>& pool = plan.cpus.empty() ? allowed : plan.cpus;
    if (plan.threads > std::ssize(pool)) {
        throw Error(fmt::format("{} threads need as many CPUs, but there are only {}", plan.threads,
                                pool.size()));
    }
    std::vector<int> unlocked = pool;
    std::erase_if(unlocked, [locked = lockedCpus()](int cpu) { return locked.contains(cpu); });
    return plan.cpus.empty() && std::ssize(unlocked) >= plan.threads ? unlocked : pool;
}

WorkerSpec nativeWorker(const Plan& plan) {
    return quietWorker(plan, "native", {nativeWorkerPath()});
}

WorkerSpec pythonWorker(const Plan& plan, const std::optional<std::string>& python) {
    WorkerSpec spec = quietWorker(
        plan, "python", {python ? *python : defaultPython(), helperPath("python/worker.py")});
    spec.preloads = true;
    return spec;
}

WorkerSpec libraryWorker(const Plan& plan, const std::string& library, bool ranks,
                         const std::optional<std::string>& launcher) {
    const auto withMpi = helperPath(fmt::format("solverscope-{}-mpi-worker", library));
    const bool hasMpi = exists(withMpi);
    WorkerSpec spec =
        quietWorker(plan, library,
                    {hasMpi ? withMpi : helperPath(fmt::format("solverscope-{}-worker", library))});
    // CHOLMOD asks OpenMP for four threads, whatever OMP_NUM_THREADS says.
    spec.launch.environment["OMP_THREAD_LIMIT"] = std::to_string(plan.threads);
    // Only recorded settings may change a result.
    spec.launch.environment["PETSC_OPTIONS"] = std::nullopt;
    if (hasMpi && ranks && (launcher || plan.threads > 1)) {
        startThroughMpi(spec, plan, launcher);
    } else {
        // Otherwise Open MPI starts a daemon, which outlives a killed worker.
        spec.launch.environment["OMPI_MCA_ess_singleton_isolated"] = "1";
    }
    return spec;
}

WorkerSpec solverWorker(const Plan& plan, const std::optional<std::string>& python,
                        const std::string& solver) {
    std::string rest = solver;
    const auto takeLastPart = [&rest] {
        const std::size_t colon = rest.rfind(':');
        const std::string part = colon == std::string::npos ? "" : rest.substr(colon + 1);
        rest.erase(std::min(colon, rest.size()));
        return part;
    };
    std::string arrays;
    std::string function = takeLastPart();
    if ((function == "numpy" || function == "cupy" || function == "torch") &&
        rest.find(':') != std::string::npos) {
        arrays = std::exchange(function, takeLastPart());
    }
    std::string name = function;
    std::error_code ignored;
    if (const std::size_t equals = rest.find('=');
        equals != std::string::npos && !std::filesystem::exists(rest, ignored)) {
        name = rest.substr(0, equals);
        rest.erase(0, equals + 1);
    }
    if (function.empty() || rest.empty() || name.empty()) {
        throw Error(fmt::format("--solver takes FILE.py:FUNCTION or MODULE:FUNCTION, such as "
                                "scipy.sparse.linalg:cg, but got '{:.200}'",
                                solver));
    }
    if (findBuiltIn(name) != nullptr) {
        throw Error(
            fmt::format("{0} is the name of a built-in candidate; give yours another, as in "
                        "--solver my-{0}={1}:{2}",
                        name, rest, function));
    }
    if ((rest.ends_with(".py") || rest.find('/') != std::string::npos) &&
        !std::filesystem::is_regular_file(rest, ignored)) {
        throw Error(fmt::format("{}: no such file, which --solver names", rest));
    }
    return quietWorker(plan, rest.substr(rest.rfind('/') + 1) + ":" + function,
                       {python ? *python : defaultPython(), helperPath("python/function_worker.py"),
                        rest, function, name, arrays});
}

std::vector<std::string> commandWords(const std::string& command) {
    std::error_code ignored;
    const bool onePath = command.find('/') != std::string::npos &&
                         std::filesystem::is_regular_file(command, ignored);
    return onePath ? std::vector{command} : splitWords(command);
}

WorkerSpec externalWorker(const Plan& plan, const std::string& command) {
    std::error_code ignored;
    if (command.find('/') != std::string::npos && std::filesystem::is_directory(command, ignored)) {
        throw Error(fmt::format(
            "{}: a folder, where a worker's command is needed, such as bin/solverscope-worker",
            command));
    }
    std::vector<std::string> words = commandWords(command);
    std::vector<std::string> shortWords(words.size());
    std::ranges::transform(words, shortWords.begin(), [](const std::string& word) {
        const std::string shown = withoutPrivatePaths(word);
        return shown.substr(shown.rfind('/') + 1);
    });
    return quietWorker(plan, joinWords(shortWords), std::move(words));
}

} // namespace solverscope
