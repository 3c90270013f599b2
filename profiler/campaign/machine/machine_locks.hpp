#pragma once

#include "profiler/campaign/run/progress_tracker.hpp"
#include "profiler/system/file_lock.hpp"

#include <set>

namespace solverscope {

std::filesystem::path gpuLockPath(const std::string& gpu);
std::filesystem::path cpuLockPath(int cpu);

/// Those of this process's CPUs that a campaign holds at this moment.
std::set<int> lockedCpus();

/// Calls `take` until it succeeds, and says once that it is waiting for `what`. Throws Cancelled.
void waitForLock(const std::function<bool()>& take, std::string_view what,
                 const ProgressSink& sink);

} // namespace solverscope
