#pragma once

// The handshake of client and server. ssh hands its arguments to a shell and srun does not, so the
// only word that follows a launcher is "sh". That shell reads one line, which starts `solverscope
// serve`.

#include "profiler/remote/launcher.hpp"

#include <optional>
#include <string_view>

namespace solverscope {

inline constexpr const char* kRemoteShell = "sh";
inline constexpr const char* kServeCommand = "serve";
inline constexpr int kRemoteProtocol = 2;

/// The line that the remote shell reads.
std::string startingScript(const Launcher& launcher);

/// What `solverscope serve` prints before its first frame.
std::string greetingText();

/// Finds the greeting among whatever else a login prints.
class GreetingReader {
public:
    explicit GreetingReader(Launcher launcher) : m_launcher(std::move(launcher)) {}

    /// Returns true once the greeting has arrived. Throws Error if the server cannot run.
    bool add(std::string_view bytes);

    /// Whether the launcher has started the remote program, so that it is not to blame for a
    /// failure.
    [[nodiscard]] bool programStarted() const { return m_programStarted; }
    /// The server's versionText().
    [[nodiscard]] const std::string& release() const { return *m_release; }
    [[nodiscard]] const std::string& rest() const { return m_pending; }

private:
    void takeStatement(std::string_view statement);

    Launcher m_launcher;
    std::string m_pending;
    std::size_t m_received = 0;
    bool m_programStarted = false;
    std::optional<std::string> m_release;
};

} // namespace solverscope
