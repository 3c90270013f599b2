#include "profiler/campaign/workers/preloaded_workers.hpp"

#include "profiler/campaign/machine/machine_locks.hpp"
#include "profiler/environment/host.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace solverscope {

PreloadedWorkers::PreloadedWorkers(const CandidateRegistry& registry, std::size_t blocks)
    : m_registry(registry), m_blocksLeft(blocks) {}

std::unique_ptr<Worker> PreloadedWorkers::take(const WorkerSpec& spec) {
    if (spec.preloads && m_waiting.empty()) {
        refill(PythonWorker);
    }
    if (!spec.preloads || m_waiting.empty()) {
        return std::make_unique<Worker>(spec);
    }
    std::unique_ptr<Worker> worker = std::move(m_waiting.front());
    m_waiting.pop_front();
    worker->greet(spec.hello);
    return worker;
}

void PreloadedWorkers::refill(std::size_t worker) {
    constexpr std::size_t kMostWaiting = 6; // Each takes some hundred MB.
    WorkerSpec spec = m_registry.workers[worker];
    // The imports keep off the cores on which other campaigns are measuring.
    std::vector<int> cpus = allowedCpus();
    std::erase_if(cpus, [&, locked = lockedCpus()](int cpu) {
        return locked.contains(cpu) && std::ranges::count(spec.launch.cpus, cpu) == 0;
    });
    const std::size_t count = std::min({m_blocksLeft, cpus.size(), kMostWaiting});
    if (count < 2) {
        return;
    }
    m_blocksLeft -= count;
    spec.launch.command.push_back(fmt::format("{}", fmt::join(cpus, ",")));
    for (const Candidate& candidate : m_registry.candidates) {
        if (!candidate.unavailable && !candidate.ownProcess &&
            m_registry.workerOf.at(candidate.name) == worker) {
            spec.launch.command.push_back(candidate.variantOf.value_or(candidate.name));
        }
    }
    std::deque<std::unique_ptr<Worker>> started;
    while (started.size() < count) {
        started.push_back(std::make_unique<Worker>(spec, Worker::Ungreeted{}));
    }
    // The worker answers a greeting without candidates once its imports are done.
    spec.hello.candidates.emplace();
    for (const auto& process : started) {
        process->greet(spec.hello);
    }
    m_waiting = std::move(started);
}

} // namespace solverscope
