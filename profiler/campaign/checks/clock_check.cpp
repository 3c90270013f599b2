#include "profiler/campaign/checks/clock_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace solverscope {
namespace {

constexpr double kLeastReportedShare = 0.8;
constexpr int kMostRepetitions = 1 << 20;

/// Each shortfall is followed by a longer request, since a busy machine can delay a few answers.
constexpr int kShortfallsToFail = 4;

} // namespace

bool accountsForItsTime(const TimeRequest& request, const TimedCalls& calls) {
    const double withWarmups = static_cast<double>(calls.reply.nanoseconds) *
                               (request.warmups + request.repetitions) / request.repetitions;
    return withWarmups >= kLeastReportedShare * calls.observedNs;
}

void requireRightClock(Worker& worker, const std::string& candidate, int repetitions) {
    TimeRequest request{candidate, 0, repetitions};
    double shortestNs = std::numeric_limits<double>::infinity();
    for (int shortfalls = 0;;) {
        const TimedCalls calls = worker.time(request);
        const auto reportedNs = static_cast<double>(calls.reply.nanoseconds);
        const bool longest = request.repetitions >= kMostRepetitions;
        const bool latencyExplainsIt = calls.observedNs - reportedNs < worker.latencyNs() + 5e6;
        if (accountsForItsTime(request, calls) || (longest && latencyExplainsIt)) {
            return;
        }
        // A request's overhead is at most the time of the shortest request. So a request that takes
        // ten times as long, or takes seconds, consists almost entirely of solver calls.
        shortestNs = std::min(shortestNs, calls.observedNs);
        const bool takesSeconds = calls.observedNs > 3e9;
        const bool conclusive =
            longest || takesSeconds || calls.observedNs > std::max(10 * shortestNs, 25e6);
        shortfalls += conclusive ? 1 : 0;
        if (shortfalls == kShortfallsToFail) {
            throw WorkerFault(fmt::format(
                "its clock is wrong: it reported {} ns for {} calls that took {:.0f} ns by the "
                "coordinator's clock. 'nanoseconds' is the wall time of all the calls together",
                calls.reply.nanoseconds, request.repetitions, calls.observedNs));
        }
        request.repetitions *= longest || takesSeconds ? 1 : conclusive ? 2 : 4;
    }
}

} // namespace solverscope
