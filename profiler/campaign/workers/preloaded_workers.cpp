#include "profiler/campaign/workers/preloaded_workers.hpp"

#include "profiler/campaign/machine/machine_locks.hpp"
#include "profiler/environment/host.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace solverscope {

Reserve::Reserve(const Roster& roster, std::size_t blocks)
    : m_roster(roster), m_blocksLeft(blocks) {}

std::unique_ptr<Worker> Reserve::take(const WorkerSpec& spec) {
    if (spec.preloads && m_sleepers.empty()) {
        refill(PythonWorker);
    }
    if (!spec.preloads || m_sleepers.empty()) {
        return std::make_unique<Worker>(spec);
    }
    std::unique_ptr<Worker> worker = std::move(m_sleepers.front());
    m_sleepers.pop_front();
    worker->greet(spec.hello);
    return worker;
}

void Reserve::refill(std::size_t worker) {
    constexpr std::size_t kMostSleepers = 6; // Each takes some hundred MB.
    WorkerSpec spec = m_roster.workers[worker];
    // The imports keep off the cores on which other campaigns are measuring.
    std::vector<int> cpus = allowedCpus();
    std::erase_if(cpus, [&, locked = lockedCpus()](int cpu) {
        return locked.contains(cpu) && std::ranges::count(spec.launch.cpus, cpu) == 0;
    });
    const std::size_t count = std::min({m_blocksLeft, cpus.size(), kMostSleepers});
    if (count < 2) {
        return;
    }
    m_blocksLeft -= count;
    spec.launch.command.push_back(fmt::format("{}", fmt::join(cpus, ",")));
    for (const Candidate& candidate : m_roster.candidates) {
        if (!candidate.unavailable && m_roster.workerOf.at(candidate.name) == worker) {
            spec.launch.command.push_back(candidate.name);
        }
    }
    std::deque<std::unique_ptr<Worker>> started;
    while (started.size() < count) {
        started.push_back(std::make_unique<Worker>(spec, Worker::Ungreeted{}));
    }
    // A greeting that asks for no candidate is answered once the imports are done.
    spec.hello.candidates.emplace();
    for (const auto& sleeper : started) {
        sleeper->greet(spec.hello);
    }
    m_sleepers = std::move(started);
}

} // namespace solverscope
