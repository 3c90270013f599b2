#include "profiler/campaign/machine/cpu_watch.hpp"

#include "profiler/campaign/machine/cpu_choice.hpp"
#include "profiler/environment/cpu_load.hpp"
#include "profiler/environment/host.hpp"
#include "profiler/model/add_once.hpp"
#include "profiler/system/process_group.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sys/resource.h>

#include <ctime>
#include <thread>

namespace solverscope {
namespace {

std::set<int> busyCpus() {
    constexpr std::chrono::duration<double> kGlance(5 * kLoadTickSeconds);
    BusySeconds before = readBusySeconds();
    std::this_thread::sleep_for(kGlance);
    std::set<int> busy;
    for (const auto& [cpu, seconds] : readBusySeconds()) {
        if (seconds - before[cpu] > kGlance.count() / 2) {
            busy.insert(cpu);
        }
    }
    return busy;
}

/// Of the children that have ended, such as the runs of a command.
double secondsOfEndedChildren() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

} // namespace

CpuWatch::CpuWatch(const Plan& plan, const std::vector<int>& nearGpu, const ProgressSink& sink) {
    const std::vector<int> allowed = allowedCpus();
    CpuSituation situation{.cores = readCores(),
                           .allowed = {allowed.begin(), allowed.end()},
                           .nearGpu = {nearGpu.begin(), nearGpu.end()}};
    const auto take = [&] {
        m_cpus = plan.cpus.empty() && plan.threads == std::ssize(allowed) ? allowed : plan.cpus;
        if (m_cpus.empty()) {
            situation.busy = busyCpus();
            situation.locked = lockedCpus();
            m_cpus = chooseCpus(situation, plan.threads);
        }
        m_coreCpus = wholeCores(situation.cores, m_cpus);
        return !m_cpus.empty() && tryTake(m_coreCpus);
    };
    waitForLock(take,
                plan.cpus.empty() ? "the cores that this campaign needs"
                                  : fmt::format("CPU {}", fmt::join(plan.cpus, ",")),
                sink);
}

/// Locks all the CPUs or none, so that two campaigns cannot deadlock.
bool CpuWatch::tryTake(const std::set<int>& cpus) {
    for (const int cpu : cpus) {
        if (!m_locks.emplace_back(cpuLockPath(cpu)).tryTake()) {
            m_locks.clear();
            return false;
        }
    }
    return true;
}

/// Only the difference of two readings is meaningful. It may be too low, because the coordinator
/// may have run on other CPUs.
std::optional<double> CpuWatch::otherSeconds(const std::vector<pid_t>& groups) const {
    double seconds = -cpuSecondsOfGroups(groups) - secondsOfEndedChildren() -
                     static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    const BusySeconds busy = readBusySeconds();
    for (const int cpu : m_coreCpus) {
        if (!busy.contains(cpu)) {
            return std::nullopt;
        }
        seconds += busy.at(cpu);
    }
    return seconds;
}

void CpuWatch::observe(const std::vector<pid_t>& groups, const std::function<void()>& timing,
                       Block& block) const {
    constexpr double kToleratedShare = 0.1;
    const auto start = std::chrono::steady_clock::now();
    const std::optional<double> before = otherSeconds(groups);
    timing();
    const std::optional<double> after = otherSeconds(groups);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    // Linux rounds times down to whole ticks: one count for each CPU, and two for each process.
    const double rounding =
        kLoadTickSeconds * static_cast<double>(m_coreCpus.size() + 2 * groups.size());
    if (!before || !after) {
        addOnce(block.notes,
                "The CPUs were not watched for contention: the system gives no CPU times.");
    } else if (*after - *before > kToleratedShare * elapsed.count() + rounding) {
        addOnce(block.contention, "other programs were running on the workers' CPU cores");
    }
}

} // namespace solverscope
