#pragma once

#include "profiler/analysis/traces/account/device_time.hpp"

#include <map>
#include <string>
#include <vector>

namespace solverscope {

/// All that the comparison of ranks needs of one, so that its trace need not stay in memory.
struct RankSummary {
    std::string label;
    std::optional<std::int64_t> rank; ///< As the trace gives it.
    std::int64_t ranksInJob = 0;      ///< 0 if the trace does not say.
    std::int64_t elapsedNs = 0;
    DeviceTime time; ///< Of its busiest GPU.
    std::vector<HealthProblem> problems;

    /// By the kernel's base name, in the order of their launches.
    std::map<std::string, std::vector<TimeWindow>> collectives;
};

/// One for each process that ran a kernel in the selection, in order of their pids.
std::vector<RankSummary> summariseRanks(const LinkedTrace& linked, const SelectedEvents& selected,
                                        const std::string& label);

} // namespace solverscope
