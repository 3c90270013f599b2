#include "profiler/system/cancellation.hpp"

#include <sys/eventfd.h>
#include <sys/time.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>

namespace solverscope {
namespace {

std::atomic<int> receivedSignal = 0;
std::atomic<int> wakeUpDescriptor = -1;

void onStopSignal(int signal) {
    receivedSignal = signal;
    eventfd_write(wakeUpDescriptor, 1);
}

} // namespace

void cancelOnSignals() {
    wakeUpDescriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action{};
    action.sa_handler = onStopSignal;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    // Under nohup, a hang-up is meant to be ignored.
    if (struct sigaction inherited{};
        sigaction(SIGHUP, nullptr, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, nullptr);
    }
}

void cancelAfter(double seconds) {
    std::signal(SIGALRM, onStopSignal);
    const auto microseconds = static_cast<std::int64_t>(std::clamp(seconds, 1e-3, 1e8) * 1e6);
    const itimerval timer{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

int cancellationDescriptor() {
    return wakeUpDescriptor;
}

int cancellationSignal() {
    return receivedSignal;
}

void throwIfCancelled() {
    if (receivedSignal != 0) {
        throw Cancelled();
    }
}

void exitIfCancelled() {
    if (receivedSignal != 0 && receivedSignal != SIGALRM) {
        std::fflush(nullptr);
        std::raise(receivedSignal);
    }
}

} // namespace solverscope
