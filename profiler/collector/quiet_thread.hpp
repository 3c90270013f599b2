#pragma once

#include <csignal>
#include <thread>
#include <utility>

namespace solverscope {

/// Starts a thread that takes none of the program's signals.
template <class Work>
std::thread quietThread(Work work) {
    sigset_t every, previous;
    sigfillset(&every);
    pthread_sigmask(SIG_SETMASK, &every, &previous);
    std::thread thread(std::move(work));
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    return thread;
}

} // namespace solverscope
