#pragma once

// How the two sides meet. ssh hands its arguments to a shell and srun does not, so the only word
// that follows a launcher is "sh". That shell reads one line, which starts `solverscope serve`.

#include "profiler/remote/launcher.hpp"

#include <optional>
#include <string_view>

namespace solverscope {

inline constexpr const char* kRemoteShell = "sh";
inline constexpr const char* kServeCommand = "serve";
inline constexpr int kRemoteProtocol = 2;

/// The line for the far shell.
std::string startingScript(const Launcher& launcher);

/// What `solverscope serve` prints before its first frame.
std::string greetingText();

/// Finds the greeting among whatever else a login prints.
class GreetingReader {
public:
    explicit GreetingReader(Launcher launcher) : m_launcher(std::move(launcher)) {}

    /// True once the greeting has come. Throws Error if the far side cannot serve.
    bool add(std::string_view bytes);

    /// Whether the launcher did its part, so that any failure is the far program's.
    [[nodiscard]] bool programStarted() const { return m_programStarted; }
    /// The far side's versionText().
    [[nodiscard]] const std::string& release() const { return *m_release; }
    /// What came after the greeting.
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
