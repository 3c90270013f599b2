#pragma once

#include "profiler/system/descriptor.hpp"

#include <sys/types.h>

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

struct Launch {
    std::vector<std::string> command; ///< Looked up in PATH; no shell is involved.
    /// Changes to this process's environment; an empty value removes the variable.
    std::map<std::string, std::optional<std::string>> environment;
    std::vector<int> cpus; ///< Empty: not pinned.
};

/// A process in a group of its own, behind three non-blocking pipes. The whole group dies with this
/// object, and also when this process is killed outright.
class ChildProcess {
public:
    /// Throws Error if the program cannot be started.
    explicit ChildProcess(const Launch& launch);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Also the id of its group.
    [[nodiscard]] pid_t pid() const { return m_pid; }
    [[nodiscard]] int input() const { return m_input.get(); }
    [[nodiscard]] int output() const { return m_output.get(); }
    [[nodiscard]] int errors() const { return m_errors.get(); }

    void closeInput() { m_input.close(); }
    void signalGroup(int signal) const;

    /// How it ended, such as "exited with status 3"; empty while it runs.
    [[nodiscard]] std::optional<std::string> ending() const;

private:
    pid_t m_pid = -1;
    Descriptor m_input;
    Descriptor m_output;
    Descriptor m_errors;
    Descriptor m_parentPipe;
};

/// What a non-blocking pipe holds now, which may be nothing; no value once it is closed and empty.
std::optional<std::string> readAvailable(int pipe);

} // namespace solverscope
