#pragma once

#include <csignal>
#include <string>
#include <utility>
#include <vector>

namespace solverscope {

struct ProgramEnding {
    int status = 0;
    int signal = 0;

    [[nodiscard]] bool succeeded() const { return signal == 0 && status == 0; }

    /// Such as "exited with status 3".
    [[nodiscard]] std::string text() const;
};

/// Runs a program as if the shell had started it: with our terminal, descriptors and process group.
/// While this object lives, requests to stop go to the program and leave this process running, so
/// that it can save what the program left. For a process with one thread.
class Foreground {
public:
    Foreground();
    ~Foreground();
    Foreground(const Foreground&) = delete;
    Foreground& operator=(const Foreground&) = delete;

    /// Waits for the program. Throws Error if it cannot be started.
    [[nodiscard]] ProgramEnding
    run(std::vector<std::string> command,
        const std::vector<std::pair<std::string, std::string>>& environment) const;

private:
    [[nodiscard]] ProgramEnding await(pid_t child) const;

    sigset_t m_held{};
    sigset_t m_inheritedMask{};
    sighandler_t m_inheritedChildHandler;
};

/// Ends this process by the program's signal, or returns the status to exit with.
int endLike(const ProgramEnding& ending);

} // namespace solverscope
