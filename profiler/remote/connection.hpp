#pragma once

#include "profiler/remote/greeting.hpp"
#include "profiler/remote/link.hpp"
#include "profiler/system/child_process.hpp"

#include <functional>

namespace solverscope {

/// The running launcher, seen from the near side.
class Connection {
public:
    /// Gets each line of the launcher's stderr, such as a scheduler's "waiting for resources".
    using Remarks = std::function<void(const std::string&)>;

    /// Throws Error if the launcher cannot be started.
    Connection(const Launcher& launcher, Remarks remarks);
    /// Lets the launcher end by itself, or on request, so that a scheduler frees the job.
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Waits for the far side for as long as the launcher runs, since a queue may take hours.
    /// Throws Error with the cause, or Cancelled.
    Link awaitGreeting();
    [[nodiscard]] const std::string& remoteRelease() const { return m_greeting.release(); }

    /// Readable when there is something for relayRemarks; -1 once there cannot be.
    [[nodiscard]] int remarksDescriptor() const { return m_errorsOpen ? m_process.errors() : -1; }
    void relayRemarks();

    /// The message for a lost link, with what the launcher knows about it.
    std::string lossText(const LinkLost& loss);

private:
    [[noreturn]] void throwNoGreeting();
    std::optional<std::string> awaitEnding(std::chrono::milliseconds longest);
    [[nodiscard]] std::string lastMessages() const;

    Launcher m_launcher;
    Remarks m_remarks;
    GreetingReader m_greeting;
    ChildProcess m_process;
    std::string m_unfinishedLine;
    std::deque<std::string> m_lastLines;
    bool m_errorsOpen = true;
    bool m_linked = false;
};

} // namespace solverscope
