#include "profiler/remote/connection.hpp"

#include "profiler/capture/foreground.hpp"
#include "profiler/remote/terminal_handover.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/shell_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>

namespace solverscope {
namespace {

constexpr std::size_t kMaxStderrLineBytes = 400;
constexpr std::size_t kLastLines = 2;
constexpr const char* kLoginAdvice =
    "A password, a passphrase or a new host key can be answered in a terminal only: log in there "
    "once, and use a key in ssh-agent or a shared connection (ControlMaster)";

ChildProcess startLauncher(const Launcher& launcher) {
    std::vector<std::string> command = splitWords(launcher.command);
    if (command.empty()) {
        throw Error("--launcher is empty; give a prefix such as 'ssh HOST'");
    }
    command.emplace_back(kRemoteShell);
    std::signal(SIGPIPE, SIG_IGN);
    return ChildProcess({.command = std::move(command)});
}

} // namespace

Connection::Connection(const Launcher& launcher, LineHandler onStderr)
    : m_launcher(launcher), m_onStderr(std::move(onStderr)), m_greeting(launcher),
      m_process(startLauncher(launcher)) {}

Connection::~Connection() {
    m_onStderr = nullptr;
    m_process.closeInput();
    if (!awaitEnding(std::chrono::seconds(m_linked ? 5 : 0))) {
        m_process.signalGroup(SIGTERM);
        m_process.signalGroup(SIGCONT);
        awaitEnding(std::chrono::seconds(2));
    }
}

Link Connection::awaitGreeting() {
    // The shell may read ahead, so send nothing more until the server has replaced it.
    const std::string script = startingScript(m_launcher);
    if (write(m_process.input(), script.data(), script.size()) != std::ssize(script)) {
        throwNoGreeting();
    }
    TerminalHandover terminal(m_process.pid());
    for (;;) {
        std::array<pollfd, 3> watched{{{m_process.output(), POLLIN, 0},
                                       {stderrDescriptor(), POLLIN, 0},
                                       {cancellationDescriptor(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), 100);
        throwIfCancelled();
        relayStderr();
        const bool ended = m_process.ending().has_value();
        const std::optional<std::string> bytes = readAvailable(m_process.output());
        if (bytes && m_greeting.add(*bytes)) {
            m_linked = true;
            m_lastLines.clear(); // A login banner is irrelevant to later failures.
            return {m_process.output(), m_process.input(), m_greeting.rest()};
        }
        if (!bytes || (ended && bytes->empty())) {
            throwNoGreeting();
        }
        if (!terminal.handOverIfWanted()) {
            throw Error(fmt::format("the launcher '{}' needs terminal input, but this command is "
                                    "in the background. {}",
                                    m_launcher.command, kLoginAdvice));
        }
    }
}

void Connection::relayStderr() {
    const std::optional<std::string> bytes = readAvailable(m_process.errors());
    m_errorsOpen = bytes.has_value();
    for (const char c : bytes.value_or("\n")) {
        if (c != '\n' && c != '\r') {
            m_unfinishedLine.append(m_unfinishedLine.size() < kMaxStderrLineBytes ? 1 : 0, c);
        } else if (!m_unfinishedLine.empty()) {
            m_lastLines.push_back(std::exchange(m_unfinishedLine, {}));
            if (m_lastLines.size() > kLastLines) {
                m_lastLines.pop_front();
            }
            if (m_onStderr) {
                m_onStderr(m_lastLines.back());
            }
        }
    }
}

std::string Connection::lossText(const LinkLost& loss) {
    m_linked = false;
    const auto ending = awaitEnding(std::chrono::seconds(1));
    return fmt::format("the connection through '{}' was lost: {}{}{}", m_launcher.command,
                       loss.what(), ending ? "; the launcher " + *ending : "", lastMessages());
}

void Connection::throwNoGreeting() {
    const std::string ending = awaitEnding(std::chrono::seconds(2)).value_or("closed its output");
    if (m_greeting.programStarted()) {
        throw Error(fmt::format("the program '{}' behind '{}' {} without a greeting{}. It has to "
                                "be a SolverScope that has --launcher itself",
                                m_launcher.program, m_launcher.command, ending, lastMessages()));
    }
    const std::string output = lastMessages();
    const bool login = std::ranges::any_of(
        std::array{"Permission denied (", "Host key verification", "authentication failures"},
        [&](const char* sign) { return output.find(sign) != std::string::npos; });
    const char* advice = login ? kLoginAdvice
                         : ending == ProgramEnding().text()
                             ? "It has to run the command that follows it and pass stdin on: "
                               "'docker exec' with -i, ssh without -n"
                             : "Try it in a terminal, followed by 'true'";
    throw Error(fmt::format("the launcher '{}' {} before SolverScope started{}. {}",
                            m_launcher.command, ending, output, advice));
}

std::optional<std::string> Connection::awaitEnding(std::chrono::milliseconds longest) {
    const auto deadline = std::chrono::steady_clock::now() + longest;
    for (;;) {
        auto ending = m_process.ending();
        readAvailable(m_process.output()); // The launcher may block on a full pipe.
        relayStderr();
        if (ending || std::chrono::steady_clock::now() >= deadline) {
            return ending;
        }
        poll(nullptr, 0, 2);
    }
}

std::string Connection::lastMessages() const {
    std::string output = fmt::format("{}", fmt::join(m_lastLines, " "));
    output.erase(output.find_last_not_of(". ") + 1);
    return output.empty() ? "" : "; its last output: " + output;
}

} // namespace solverscope
