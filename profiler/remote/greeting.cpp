#include "profiler/remote/greeting.hpp"

#include "profiler/environment/host.hpp"
#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

constexpr std::string_view kMark = "solverscope-remote: ";
constexpr std::string_view kProtocolWord = "protocol ";
constexpr std::size_t kMaxLoginBytes = std::size_t{1} << 20;

/// "~" is left for the remote shell to expand, since the home folder differs there.
std::string remotePath(const std::string& path) {
    if (path == "~" || path.starts_with("~/")) {
        return "\"$HOME\"" + joinWords({path.substr(1)});
    }
    return joinWords({path.starts_with('-') ? "./" + path : path});
}

} // namespace

std::string startingScript(const Launcher& launcher) {
    return fmt::format(R"(say() {{ printf '\n{0}%s\n' "$1"; }}; )"
                       "if [ -t 0 ] || [ -t 1 ]; then say terminal; "
                       "elif ! cd {1} 2>/dev/null; then say no-folder; "
                       "elif ! command -v {2} >/dev/null; then say no-program; "
                       "else say starting; exec {2} {3}; fi; exit 2\n",
                       kMark, remotePath(launcher.folder), remotePath(launcher.program),
                       kServeCommand);
}

std::string greetingText() {
    return fmt::format("\n{}{}{} {}\n", kMark, kProtocolWord, kRemoteProtocol, versionText());
}

bool GreetingReader::add(std::string_view bytes) {
    m_pending += bytes;
    m_received += bytes.size();
    for (auto end = m_pending.find('\n'); !m_release && end != std::string::npos;
         end = m_pending.find('\n')) {
        std::string line = m_pending.substr(0, end);
        m_pending.erase(0, end + 1);
        std::erase(line, '\r');
        if (line.starts_with(kMark)) {
            takeStatement(std::string_view(line).substr(kMark.size()));
        } else if (line.ends_with(fmt::format("{}starting", kMark))) {
            throw Error(fmt::format("the launcher '{}' labels each line of output, which has to "
                                    "arrive unchanged",
                                    m_launcher.command));
        }
    }
    if (!m_release && m_received > kMaxLoginBytes) {
        throw Error(fmt::format("the launcher '{}' printed over 1 MiB, and no greeting of "
                                "SolverScope",
                                m_launcher.command));
    }
    return m_release.has_value();
}

void GreetingReader::takeStatement(std::string_view statement) {
    const std::string& command = m_launcher.command;
    if (statement == "terminal") {
        throw Error(fmt::format("the launcher '{}' puts a terminal in between, which would alter "
                                "the data; leave out -t or --pty",
                                command));
    }
    if (statement == "no-folder") {
        throw Error(fmt::format("the machine behind '{}' has no folder '{}' to work in", command,
                                m_launcher.folder));
    }
    if (statement == "no-program") {
        throw Error(fmt::format("the machine behind '{}' has no program '{}'; install SolverScope "
                                "there, and give its path with --remote-program if it is not on "
                                "the PATH of a non-interactive shell",
                                command, m_launcher.program));
    }
    m_programStarted = true;
    if (!statement.starts_with(kProtocolWord)) {
        return;
    }
    statement.remove_prefix(kProtocolWord.size());
    const std::size_t blank = statement.find(' ');
    const std::string_view protocol = statement.substr(0, blank);
    const std::string_view remoteRelease = statement.substr(blank + 1);
    if (protocol != std::to_string(kRemoteProtocol)) {
        throw Error(fmt::format("the SolverScope behind '{}' is {:.60} with remote protocol {:.9}, "
                                "and this one is {} with protocol {}; install the same release on "
                                "both machines",
                                command, remoteRelease, protocol, versionText(), kRemoteProtocol));
    }
    m_release = remoteRelease;
}

} // namespace solverscope
