#include "profiler/remote/session.hpp"

#include "profiler/environment/host.hpp"
#include "profiler/remote/connection.hpp"
#include "profiler/system/cancellation.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace solverscope {
namespace {

class ClientSession {
public:
    ClientSession(Connection& connection, Link& link, const RemoteCommand& command,
                  const RemoteListener& listener)
        : m_connection(connection), m_link(link), m_command(command), m_listener(listener) {}

    ProgramEnding run() {
        for (;;) {
            while (std::optional<Frame> frame = m_link.take()) {
                if (frame->kind == FrameKind::Exited) {
                    return conclude({.status = frame->number()});
                }
                if (frame->kind == FrameKind::Killed) {
                    return conclude({.signal = frame->number()});
                }
                take(std::move(*frame));
            }
            m_delivered = m_delivered || (m_scratch && !m_link.sending());
            passOnStop();
            std::array<pollfd, 2> others{{{m_connection.stderrDescriptor(), POLLIN, 0},
                                          {m_stopping ? -1 : cancellationDescriptor(), POLLIN, 0}}};
            m_link.exchange(others);
            if (others[0].revents != 0) {
                m_connection.relayStderr();
            }
        }
    }

    /// What to add to a failure, so that the user can fetch a result that has not been saved.
    [[nodiscard]] std::string whereResultIsKept() const {
        return m_delivered && m_command.wantsFile()
                   ? fmt::format(
                         ". Whatever the command has written is kept on the remote machine as "
                         "{:.500}; copy it from there",
                         keptResultPath(*m_scratch))
                   : "";
    }

private:
    ProgramEnding conclude(ProgramEnding ending) {
        if (!m_result) {
            return ending;
        }
        try {
            m_listener.result(*m_result, ending.succeeded());
        } catch (const Error& error) {
            throw Error(error.what() + whereResultIsKept());
        }
        m_link.post(FrameKind::Saved);
        try {
            while (!m_link.take()) {
                m_link.exchange();
            }
        } catch (const LinkLost&) {
            return ending; // The server disconnects once it has deleted its copy.
        }
        return ending;
    }

    void take(Frame frame) {
        if (frame.kind == FrameKind::Failed) {
            throw Error("on the remote machine: " + frame.payload);
        }
        if (m_scratch.has_value() == (frame.kind == FrameKind::Scratch)) {
            throw LinkLost("its frames are out of order; the launcher has to start one task");
        }
        if (frame.kind == FrameKind::Scratch) {
            m_scratch = frame.payload;
            m_command.post(m_link, *m_scratch);
        } else if (frame.kind == FrameKind::Output) {
            std::fwrite(frame.payload.data(), 1, frame.payload.size(), stdout);
            std::fflush(stdout);
        } else if (frame.kind == FrameKind::Errors) {
            takeErrors(std::move(frame.payload));
        } else if (frame.kind == FrameKind::File) {
            m_fileName = std::move(frame.payload);
        } else if (frame.kind == FrameKind::Data) {
            m_fileBytes += frame.payload;
        } else if (frame.kind == FrameKind::FileEnd && m_listener.result) {
            m_result = std::exchange(m_fileBytes, {});
        } else if (frame.kind == FrameKind::FileEnd && m_listener.file) {
            m_listener.file(m_fileName, std::exchange(m_fileBytes, {}));
        }
    }

    void takeErrors(std::string bytes) {
        if (!m_listener.eventsOnStderr) {
            const std::string text = m_command.withLocalPaths(std::move(bytes), *m_scratch);
            std::fwrite(text.data(), 1, text.size(), stderr);
            return;
        }
        m_errors += bytes;
        for (auto end = m_errors.find('\n'); end != std::string::npos; end = m_errors.find('\n')) {
            const std::string line = m_errors.substr(0, end);
            m_errors.erase(0, end + 1);
            if (std::optional<ProgressEvent> event = decodeProgress(line)) {
                event->text = m_command.withLocalPaths(event->text, *m_scratch);
                m_listener.event(*event);
            } else {
                m_listener.remark(m_command.withLocalPaths(line, *m_scratch));
            }
        }
    }

    /// A running command gets the signal, and what it saves on its way out still arrives.
    void passOnStop() {
        if (!m_delivered) {
            throwIfCancelled();
        } else if (cancellationSignal() != 0 && !std::exchange(m_stopping, true)) {
            m_link.post(FrameKind::Signal, std::to_string(cancellationSignal()));
        }
    }

    Connection& m_connection;
    Link& m_link;
    const RemoteCommand& m_command;
    const RemoteListener& m_listener;
    std::optional<std::string> m_scratch;
    std::string m_errors;
    std::string m_fileName;
    std::string m_fileBytes;
    std::optional<std::string> m_result;
    bool m_delivered = false;
    bool m_stopping = false;
};

} // namespace

ProgramEnding runRemoteCommand(const Launcher& launcher, const RemoteCommand& command,
                               const RemoteListener& listener) {
    listener.event({ProgressKind::Progress, "Connecting through " + launcher.command, 0});
    Connection connection(launcher, listener.remark);
    Link link = connection.awaitGreeting();
    if (connection.remoteRelease() != versionText()) {
        listener.event({ProgressKind::Warning,
                        fmt::format("the remote SolverScope is {:.60}, and this one is {}",
                                    connection.remoteRelease(), versionText())});
    }
    if (const std::size_t files = command.sentFiles().size(); files > 0) {
        listener.event({ProgressKind::Progress,
                        fmt::format("Sending {} file{}", files, files == 1 ? "" : "s"), 0});
    }
    link.setIdleTimeout(launcher.idleTimeoutSeconds);
    link.post(FrameKind::IdleTimeout, std::to_string(launcher.idleTimeoutSeconds));
    ClientSession session(connection, link, command, listener);
    try {
        return session.run();
    } catch (const LinkLost& loss) {
        throw Error(connection.lossText(loss) + session.whereResultIsKept());
    }
}

} // namespace solverscope
