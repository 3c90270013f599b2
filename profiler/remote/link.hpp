#pragma once

// The messages that follow the greeting. A frame is "KIND SIZE\n", SIZE bytes, and another "\n",
// because a scheduler may hold output back until a line ends.

#include "profiler/remote/launcher.hpp"
#include "solverscope/error.hpp"
#include "solverscope/names.hpp"

#include <poll.h>

#include <chrono>
#include <deque>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <string>

namespace solverscope {

enum class FrameKind {
    // In both directions.
    Heartbeat,
    File,    ///< The name of a file, whose content follows.
    Data,    ///< A piece of that content.
    FileEnd, ///< The file is whole.
    // From the client. Names are relative to the server's scratch folder.
    IdleTimeout, ///< In seconds.
    WantFile,    ///< A file to send back once the command has ended.
    WantFolder,  ///< An evidence folder to send back as it grows, by the names within it.
    Run,         ///< The arguments of solverscope, each ended by a zero byte.
    Signal,      ///< Its number, for the command.
    Saved,       ///< The wanted file is saved, so the server may delete its copy.
    // From the server.
    Scratch, ///< The path of its scratch folder; the first frame.
    Output,  ///< A piece of the command's stdout.
    Errors,  ///< A piece of its stderr.
    Exited,  ///< Its status. This or one of the next two is its last frame.
    Killed,  ///< The signal that ended it.
    Failed,  ///< Why the server cannot go on.
};

struct Frame {
    FrameKind kind = FrameKind::Heartbeat;
    std::string payload;

    /// The payload as a number that is not negative. Throws LinkLost if it is none.
    [[nodiscard]] int number() const;
};

/// The other side has gone, is silent, or does not speak the protocol.
class LinkLost : public Error {
public:
    using Error::Error;
};

/// Exchanges frames over two descriptors that the caller owns. Sending never blocks receiving, and
/// both sides send heartbeats. SIGPIPE must be ignored.
class Link {
public:
    /// `unread` is what has been read from `in` already.
    Link(int in, int out, std::string unread = {});

    void setIdleTimeout(int seconds) { m_idleTimeout = Seconds(seconds); }

    void post(FrameKind kind, std::string payload = {});
    void postFile(std::string name, std::filesystem::path file);
    void postContent(std::string name, std::string_view bytes);
    /// Whether something that was posted has yet to leave.
    [[nodiscard]] bool sending() const { return !m_outbox.empty() || !m_queue.empty(); }

    /// Waits until bytes have moved, one of `others` is ready or the time is up. Take every frame
    /// first. Throws LinkLost, or Error if a posted file cannot be read.
    void exchange(std::span<pollfd> others = {}, int mostMilliseconds = 1000);

    /// The next complete frame that is not a heartbeat. Throws LinkLost.
    std::optional<Frame> take();

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    struct Posted {
        Frame frame;
        std::filesystem::path file; ///< If there is one, it becomes as many Data frames as needed.
    };

    void fillOutbox();
    void readSome();
    void writeSome();

    int m_in;
    int m_out;
    std::string m_inbox;
    std::string m_outbox;
    std::deque<Posted> m_queue;
    std::ifstream m_file;
    Seconds m_idleTimeout{kDefaultIdleTimeoutSeconds};
    Clock::time_point m_lastReceived = Clock::now();
    Clock::time_point m_lastSent = Clock::now();
};

template <>
struct EnumNames<FrameKind> {
    static constexpr auto kKind = "frame";
    static constexpr std::array kNames{"heartbeat",    "file",      "data",        "file-end",
                                       "idle-timeout", "want-file", "want-folder", "run",
                                       "signal",       "saved",     "scratch",     "output",
                                       "errors",       "exited",    "killed",      "failed"};
};

} // namespace solverscope
