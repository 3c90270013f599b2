#pragma once

#include "profiler/system/child_process.hpp"

#include <filesystem>
#include <functional>

namespace solverscope {

struct TimedLaunch {
    Launch launch;
    double timeoutSeconds = 0;
    std::optional<std::string> range; ///< An NVTX range to time instead of the whole run.
    bool keepsOutput = false;         ///< Whether its stdout is kept for the next run to read.
    bool readsOutput = false;         ///< Whether that is its stdin. Otherwise stdin is empty.
};

struct TimedRun {
    /// Such as "exited with status 3". The figures below mean nothing then.
    std::optional<std::string> failure;
    std::string lastOutput; ///< The end of its stdout and stderr.
    std::int64_t nanoseconds = 0;
    std::int64_t cpuNanoseconds = 0;
    std::int64_t peakBytes = 0;
};

/// Runs programs one at a time, each in a fresh process, with a private temporary folder.
class CommandTimer {
public:
    /// Throws Error if the folder cannot be made.
    CommandTimer();
    ~CommandTimer();
    CommandTimer(const CommandTimer&) = delete;
    CommandTimer& operator=(const CommandTimer&) = delete;

    /// Calls `whileWaiting` about once a second. Whatever the program leaves running in its process
    /// group is killed. Throws Cancelled or Error.
    TimedRun run(TimedLaunch request, const std::function<void()>& whileWaiting) const;

private:
    std::filesystem::path m_folder;
};

/// The library that times a range. Throws Error if this build has none.
std::filesystem::path installedRangeTimer();

} // namespace solverscope
