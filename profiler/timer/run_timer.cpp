// Usage: solverscope-run-timer RECORDS INPUT PROGRAM [ARGUMENT...]
//
// Runs the program with the file INPUT as its stdin, and appends a record of the run to RECORDS.
// Linux counts a parent's memory towards its child's peak, so the parent has to be this small.

#include "profiler/timer/timer_record.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cerrno>

namespace {

std::int64_t nanosecondsOf(const timeval& time) {
    return time.tv_sec * std::int64_t{1'000'000'000} + time.tv_usec * 1000;
}

} // namespace

int main(int argc, char** argv) {
    using namespace solverscope;
    if (argc < 4 || dup2(open(argv[2], O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0) {
        return 2;
    }
    TimerRecord record{.startNs = monotonicNs()};
    pid_t child = 0;
    if (const int error = posix_spawnp(&child, argv[3], nullptr, nullptr, argv + 3, environ)) {
        record = {.kind = TimerRecord::Kind::NotStarted, .status = error};
    } else {
        int status = 0;
        rusage usage{};
        while (wait4(child, &status, 0, &usage) < 0) {
            if (errno != EINTR) {
                return 2;
            }
        }
        record.endNs = monotonicNs();
        record.cpuNs = nanosecondsOf(usage.ru_utime) + nanosecondsOf(usage.ru_stime);
        record.peakBytes = usage.ru_maxrss * std::int64_t{1024};
        record.status = status;
    }
    return appendRecord(argv[1], record) ? 0 : 2;
}
