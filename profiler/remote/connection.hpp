#pragma once

#include "profiler/remote/greeting.hpp"
#include "profiler/remote/link.hpp"
#include "profiler/system/child_process.hpp"

#include <functional>

namespace solverscope {

/// The client's handle on the running launcher.
class Connection {
public:
    /// Gets each line of the launcher's stderr, such as a scheduler's "waiting for resources".
    using LineHandler = std::function<void(const std::string&)>;

    /// Throws Error if the launcher cannot be started.
    Connection(const Launcher& launcher, LineHandler onStderr);
    /// Lets the launcher end by itself, or on request, so that a scheduler frees the job.
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Waits for the server for as long as the launcher runs, since a queue may take hours. Throws
    /// Error with the cause, or Cancelled.
    Link awaitGreeting();
    [[nodiscard]] const std::string& remoteRelease() const { return m_greeting.release(); }

    /// Becomes readable when relayStderr has work. It is -1 once stderr has closed.
    [[nodiscard]] int stderrDescriptor() const { return m_errorsOpen ? m_process.errors() : -1; }
    void relayStderr();

    /// Describes a lost link, adding the launcher's exit status and last output.
    std::string lossText(const LinkLost& loss);

private:
    [[noreturn]] void throwNoGreeting();
    std::optional<std::string> awaitEnding(std::chrono::milliseconds longest);
    [[nodiscard]] std::string lastMessages() const;

    Launcher m_launcher;
    LineHandler m_onStderr;
    GreetingReader m_greeting;
    ChildProcess m_process;
    std::string m_unfinishedLine;
    std::deque<std::string> m_lastLines;
    bool m_errorsOpen = true;
    bool m_linked = false;
};

} // namespace solverscope
