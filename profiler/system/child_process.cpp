#include "profiler/system/child_process.hpp"

#include "solverscope/error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace solverscope {
namespace {

struct Pipe {
    Descriptor readEnd;
    Descriptor writeEnd;

    Pipe() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) {
            throw Error(fmt::format("cannot create a pipe: {}", std::strerror(errno)));
        }
        readEnd = Descriptor(ends[0]);
        writeEnd = Descriptor(ends[1]);
    }
};

std::vector<std::string> childEnvironment(const Launch& launch) {
    std::vector<std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string variable = *entry;
        if (!launch.environment.contains(variable.substr(0, variable.find('=')))) {
            variables.push_back(variable);
        }
    }
    for (const auto& [name, value] : launch.environment) {
        if (value) {
            variables.push_back(name + "=" + *value);
        }
    }
    return variables;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

/// Runs in the child, which the parent-death signal then covers. For its descendants, the kernel is
/// told to kill the group when the parent's end of the pipe closes.
void tieToParent(pid_t parent, int parentPipe) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(127);
    }
    fcntl(parentPipe, F_SETFD, 0);
    fcntl(parentPipe, F_SETOWN, -getpid());
    fcntl(parentPipe, F_SETSIG, SIGKILL);
    fcntl(parentPipe, F_SETFL, O_ASYNC);
}

} // namespace

ChildProcess::ChildProcess(const Launch& launch) {
    if (launch.command.empty()) {
        throw Error("the command is empty");
    }
    std::vector<std::string> command = launch.command;
    std::vector<std::string> environment = childEnvironment(launch);
    const std::vector<char*> argv = pointersTo(command);
    const std::vector<char*> envp = pointersTo(environment);
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    for (const int cpu : launch.cpus) {
        CPU_SET(cpu, &cpus);
    }

    Pipe input, output, errors, parentPipe, failure;
    const pid_t parent = getpid();
    m_pid = fork();
    if (m_pid == 0) {
        tieToParent(parent, parentPipe.readEnd.get());
        std::signal(SIGPIPE, SIG_DFL);
        if (dup2(input.readEnd.get(), 0) >= 0 && dup2(output.writeEnd.get(), 1) >= 0 &&
            dup2(errors.writeEnd.get(), 2) >= 0 &&
            (launch.cpus.empty() || sched_setaffinity(0, sizeof cpus, &cpus) == 0)) {
            execvpe(argv[0], argv.data(), envp.data());
        }
        const int code = errno;
        _exit(write(failure.writeEnd.get(), &code, sizeof code) < 0 ? 126 : 127);
    }

    int code = errno;
    failure.writeEnd.close();
    if (m_pid < 0 || read(failure.readEnd.get(), &code, sizeof code) > 0) {
        if (m_pid > 0) {
            waitpid(m_pid, nullptr, 0);
        }
        throw Error(fmt::format("cannot start '{}': {}", command[0], std::strerror(code)));
    }
    m_input = std::move(input.writeEnd);
    m_output = std::move(output.readEnd);
    m_errors = std::move(errors.readEnd);
    m_parentPipe = std::move(parentPipe.writeEnd);
    for (const int fd : {m_input.get(), m_output.get(), m_errors.get()}) {
        fcntl(fd, F_SETFL, O_NONBLOCK);
    }
    // Matrices cross this pipe. If the larger buffer is refused, they only cross more slowly.
    fcntl(m_input.get(), F_SETPIPE_SZ, 1 << 20);
}

ChildProcess::~ChildProcess() {
    signalGroup(SIGKILL);
    kill(m_pid, SIGKILL); // In case it has left the group.
    while (waitpid(m_pid, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void ChildProcess::signalGroup(int signal) const {
    kill(-m_pid, signal);
}

std::optional<std::string> ChildProcess::ending() const {
    // WNOWAIT leaves the child to the destructor, so that its id cannot be reused before then.
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(m_pid), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        info.si_pid == 0) {
        return std::nullopt;
    }
    if (info.si_code == CLD_EXITED) {
        return fmt::format("exited with status {}", info.si_status);
    }
    return fmt::format("was killed by signal {} ({})", info.si_status,
                       info.si_status == SIGKILL ? "which Linux sends when memory runs out"
                                                 : strsignal(info.si_status));
}

std::optional<std::string> readAvailable(int pipe) {
    std::array<char, 65536> chunk;
    const ssize_t count = read(pipe, chunk.data(), chunk.size());
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) {
        return std::nullopt;
    }
    return std::string(chunk.data(), count < 0 ? 0 : static_cast<std::size_t>(count));
}

} // namespace solverscope
