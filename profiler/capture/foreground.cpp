#include "profiler/capture/foreground.hpp"

#include "profiler/system/descriptor.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace solverscope {

std::string ProgramEnding::text() const {
    return signal == 0 ? fmt::format("exited with status {}", status)
                       : fmt::format("was killed by signal {} ({})", signal, strsignal(signal));
}

// If SIGCHLD stayed ignored, the kernel would discard the program's status.
Foreground::Foreground() : m_inheritedChildHandler(std::signal(SIGCHLD, SIG_DFL)) {
    sigemptyset(&m_held);
    for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2}) {
        sigaddset(&m_held, signal);
    }
    sigprocmask(SIG_BLOCK, &m_held, &m_inheritedMask);
}

Foreground::~Foreground() {
    // Discard the signals that arrived after the program ended.
    const timespec atOnce{};
    while (sigtimedwait(&m_held, nullptr, &atOnce) > 0) {
    }
    sigprocmask(SIG_SETMASK, &m_inheritedMask, nullptr);
    std::signal(SIGCHLD, m_inheritedChildHandler);
}

ProgramEnding
Foreground::run(std::vector<std::string> command,
                const std::vector<std::pair<std::string, std::string>>& environment) const {
    std::vector<char*> argv;
    argv.reserve(command.size() + 1);
    for (std::string& word : command) {
        argv.push_back(word.data());
    }
    argv.push_back(nullptr);
    const auto cannotStart = [&](int code) {
        return Error(fmt::format("cannot start '{}': {}", command.at(0), std::strerror(code)));
    };
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw cannotStart(errno);
    }
    const Descriptor failures(ends[0]);
    Descriptor childsEnd(ends[1]);
    const pid_t child = fork();
    if (child < 0) {
        throw cannotStart(errno);
    }
    if (child == 0) {
        // SIGKILL cannot be passed on, and a program left behind would fill the disk with records.
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        for (const auto& [name, value] : environment) {
            setenv(name.c_str(), value.c_str(), 1);
        }
        std::signal(SIGCHLD, m_inheritedChildHandler);
        sigprocmask(SIG_SETMASK, &m_inheritedMask, nullptr);
        execvp(argv[0], argv.data());
        const int code = errno;
        _exit(write(childsEnd.get(), &code, sizeof code) < 0 ? 126 : 127);
    }
    childsEnd.close();
    if (int code = 0; read(failures.get(), &code, sizeof code) > 0) {
        waitpid(child, nullptr, 0);
        throw cannotStart(code);
    }
    return await(child);
}

ProgramEnding Foreground::await(pid_t child) const {
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t info{};
        const int signal = sigwaitinfo(&m_held, &info);
        // The terminal sends Ctrl-C to the whole group, so the program already has it. A hang-up
        // may reach only the session leader.
        const bool shared = info.si_pid == child || (info.si_code == SI_KERNEL && signal != SIGHUP);
        if (signal > 0 && signal != SIGCHLD && !shared) {
            kill(child, signal);
        }
    }
    return WIFSIGNALED(status) ? ProgramEnding{.signal = WTERMSIG(status)}
                               : ProgramEnding{.status = WEXITSTATUS(status)};
}

int endLike(const ProgramEnding& ending) {
    if (ending.signal == 0) {
        return ending.status;
    }
    std::fflush(nullptr);
    prctl(PR_SET_DUMPABLE, 0); // Our core dump must not replace the program's.
    std::signal(ending.signal, SIG_DFL);
    std::raise(ending.signal);
    return 128 + ending.signal;
}

} // namespace solverscope
