#pragma once

// What the two timers append to the file that the coordinator has named.

#include <fcntl.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <ctime>

namespace solverscope {

inline constexpr const char* kTimerFileVariable = "SOLVERSCOPE_TIMER_FILE";
inline constexpr const char* kTimedRangeVariable = "SOLVERSCOPE_TIMED_RANGE";

struct TimerRecord {
    enum class Kind : std::int64_t {
        Run,
        Range,      ///< Has only its two times.
        NotStarted, ///< Has only `status`, which is then an errno.
    };

    Kind kind = Kind::Run;
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
    std::int64_t cpuNs = 0;
    std::int64_t peakBytes = 0;
    std::int64_t status = 0; ///< As wait() gives it.
};

/// All the processes of a machine share this clock.
inline std::int64_t monotonicNs() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * std::int64_t{1'000'000'000} + now.tv_nsec;
}

/// Returns false if the record could not be written.
inline bool appendRecord(const char* file, const TimerRecord& record) {
    const int descriptor = open(file, O_WRONLY | O_APPEND | O_CLOEXEC);
    const bool written = write(descriptor, &record, sizeof record) == sizeof record;
    close(descriptor);
    return written;
}

} // namespace solverscope
