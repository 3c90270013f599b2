#include "profiler/campaign/workers/worker_specs.hpp"

#include "profiler/campaign/machine/machine_locks.hpp"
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

WorkerSpec externalWorker(const Plan& plan, const std::string& command) {
    // An existing path is one word, so blanks in it need no second layer of quotes.
    std::error_code ignored;
    if (command.find('/') != std::string::npos && std::filesystem::is_directory(command, ignored)) {
        throw Error(fmt::format(
            "{}: a folder, where a worker's command is needed, such as bin/solverscope-worker",
            command));
    }
    const bool onePath = command.find('/') != std::string::npos &&
                         std::filesystem::is_regular_file(command, ignored);
    std::vector<std::string> words = onePath ? std::vector{command} : splitWords(command);
    std::vector<std::string> shortWords(words.size());
    std::ranges::transform(words, shortWords.begin(), [](const std::string& word) {
        const std::string shown = withoutPrivatePaths(word);
        return shown.substr(shown.rfind('/') + 1);
    });
    return quietWorker(plan, joinWords(shortWords), std::move(words));
}

} // namespace solverscope
