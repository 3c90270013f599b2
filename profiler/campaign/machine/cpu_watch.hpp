#pragma once

#include "profiler/campaign/machine/machine_locks.hpp"
#include "profiler/model/measurement.hpp"
#include "profiler/model/plan.hpp"

#include <sys/types.h>

namespace solverscope {

/// Chooses a campaign's CPUs, keeps other campaigns off their cores for as long as it lives, and
/// measures what other programs do there.
class CpuWatch {
public:
    /// Waits, saying so, while other campaigns hold the cores. Throws Cancelled or Error.
    CpuWatch(const Plan& plan, const std::vector<int>& nearGpu, const ProgressSink& sink);

    [[nodiscard]] const std::vector<int>& cpus() const { return m_cpus; }

    /// Runs `timing`, in which only these process groups of ours work, and marks the block if other
    /// programs took a tenth of that time on our cores. If the system does not say, the block gets
    /// a note instead.
    void observe(const std::vector<pid_t>& groups, const std::function<void()>& timing,
                 Block& block) const;

private:
    bool tryTake(const std::set<int>& cpus);
    [[nodiscard]] std::optional<double> otherSeconds(const std::vector<pid_t>& groups) const;

    std::vector<int> m_cpus;
    std::set<int> m_coreCpus; ///< Includes the other threads of their cores.
    std::vector<FileLock> m_locks;
};

} // namespace solverscope
