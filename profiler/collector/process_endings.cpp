#include "profiler/collector/process_endings.hpp"

#include "profiler/collector/quiet_thread.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <ctime>

#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

namespace solverscope {
namespace {

constexpr std::array kStopSignals{SIGHUP, SIGINT, SIGTERM};
constexpr long kPeriodNs = 100'000'000;

/// The process ends unflushed after this wait, since an interrupted thread may hold a needed lock.
constexpr int kMostWaitMs = 3000;

sem_t endingAnnounced;
std::atomic<pid_t> watchedProcess = 0; ///< 0 once nothing is left to finish.

/// Safe in a signal handler, and in a forked child, which has no such thread.
void finishOnWatchingThread() {
    if (watchedProcess != getpid()) {
        return;
    }
    sem_post(&endingAnnounced);
    for (int waited = 0; waited < kMostWaitMs && watchedProcess != 0; ++waited) {
        poll(nullptr, 0, 1);
    }
}

bool isHandledBy(int signal, void (*handler)(int)) {
    struct sigaction current{};
    return sigaction(signal, nullptr, &current) == 0 && current.sa_handler == handler;
}

void onStopSignal(int signal) {
    // The program may have installed a handler that calls this one, and intend to keep running.
    if (isHandledBy(signal, onStopSignal)) {
        finishOnWatchingThread();
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

void finishIfFatal(int signal) {
    if (std::ranges::count(kStopSignals, signal) > 0 && isHandledBy(signal, SIG_DFL)) {
        finishOnWatchingThread();
    }
}

int finishAndRaise(int signal) {
    finishIfFatal(signal);
    return std::raise(signal);
}

int finishAndKill(pid_t target, int signal) {
    if (target == getpid() || target == 0) {
        finishIfFatal(signal);
    }
    return kill(target, signal);
}

[[noreturn]] void finishAndExit(int status) {
    finishOnWatchingThread();
    _exit(status);
}

bool endingComesWithinPeriod() {
    timespec until{};
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += (until.tv_nsec + kPeriodNs) / 1'000'000'000;
    until.tv_nsec = (until.tv_nsec + kPeriodNs) % 1'000'000'000;
    return sem_clockwait(&endingAnnounced, CLOCK_MONOTONIC, &until) == 0;
}

} // namespace

void watchProcessEndings(std::function<bool()> periodically, std::function<void()> finish) {
    sem_init(&endingAnnounced, 0, 0);
    watchedProcess = getpid();
    quietThread([periodically = std::move(periodically), finish = std::move(finish)] {
        while (periodically() && !endingComesWithinPeriod()) {
        }
        finish();
        watchedProcess = 0;
    }).detach();

    for (const int signal : kStopSignals) {
        // The first process of a container survives a signal for which it has no handler.
        if (isHandledBy(signal, SIG_DFL) && getpid() != 1) {
            std::signal(signal, onStopSignal);
        }
    }
}

void* endingReplacement(std::string_view function) {
    if (function == "_exit" || function == "_Exit") {
        return reinterpret_cast<void*>(finishAndExit);
    }
    if (function == "raise") {
        return reinterpret_cast<void*>(finishAndRaise);
    }
    return function == "kill" ? reinterpret_cast<void*>(finishAndKill) : nullptr;
}

} // namespace solverscope
