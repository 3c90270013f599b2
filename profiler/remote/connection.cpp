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

constexpr std::size_t kMaxRemarkBytes = 400;
constexpr std::size_t kLastRemarks = 2;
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

Connection::Connection(const Launcher& launcher, Remarks remarks)
    : m_launcher(launcher), m_remarks(std::move(remarks)), m_greeting(launcher),
      m_process(startLauncher(launcher)) {}

Connection::~Connection() {
    m_remarks = nullptr;
    m_process.closeInput();
    if (!awaitEnding(std::chrono::seconds(m_linked ? 5 : 0))) {
        m_process.signalGroup(SIGTERM);
        m_process.signalGroup(SIGCONT);
        awaitEnding(std::chrono::seconds(2));
    }
}

Link Connection::awaitGreeting() {
    // A shell may read ahead, so nothing more is sent until it has made way for the server.
    const std::string script = startingScript(m_launcher);
    if (write(m_process.input(), script.data(), script.size()) != std::ssize(script)) {
        throwNoGreeting();
    }
    TerminalHandover terminal(m_process.pid());
    for (;;) {
        std::array<pollfd, 3> watched{{{m_process.output(), POLLIN, 0},
                                       {remarksDescriptor(), POLLIN, 0},
                                       {cancellationDescriptor(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), 100);
        throwIfCancelled();
        relayRemarks();
        const bool ended = m_process.ending().has_value();
        const std::optional<std::string> bytes = readAvailable(m_process.output());
        if (bytes && m_greeting.add(*bytes)) {
            m_linked = true;
            m_lastLines.clear(); // A login's banner explains no later failure.
            return {m_process.output(), m_process.input(), m_greeting.rest()};
        }
        if (!bytes || (ended && bytes->empty())) {
            throwNoGreeting();
        }
        if (!terminal.handOverIfWanted()) {
            throw Error(fmt::format("the launcher '{}' wants to ask something, and this command is "
                                    "in the background. {}",
                                    m_launcher.command, kLoginAdvice));
        }
    }
}

void Connection::relayRemarks() {
    const std::optional<std::string> bytes = readAvailable(m_process.errors());
    m_errorsOpen = bytes.has_value();
    for (const char c : bytes.value_or("\n")) {
        if (c != '\n' && c != '\r') {
            m_unfinishedLine.append(m_unfinishedLine.size() < kMaxRemarkBytes ? 1 : 0, c);
        } else if (!m_unfinishedLine.empty()) {
            m_lastLines.push_back(std::exchange(m_unfinishedLine, {}));
            if (m_lastLines.size() > kLastRemarks) {
                m_lastLines.pop_front();
            }
            if (m_remarks) {
                m_remarks(m_lastLines.back());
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
    const std::string words = lastMessages();
    const bool login = std::ranges::any_of(
        std::array{"Permission denied (", "Host key verification", "authentication failures"},
        [&](const char* sign) { return words.find(sign) != std::string::npos; });
    const char* advice = login ? kLoginAdvice
                         : ending == ProgramEnding().text()
                             ? "It has to run the command that follows it and pass stdin on: "
                               "'docker exec' with -i, ssh without -n"
                             : "Try it in a terminal, followed by 'true'";
    throw Error(fmt::format("the launcher '{}' {} before SolverScope started{}. {}",
                            m_launcher.command, ending, words, advice));
}

std::optional<std::string> Connection::awaitEnding(std::chrono::milliseconds longest) {
    const auto deadline = std::chrono::steady_clock::now() + longest;
    for (;;) {
        auto ending = m_process.ending();
        readAvailable(m_process.output()); // It may not end while that is full.
        relayRemarks();
        if (ending || std::chrono::steady_clock::now() >= deadline) {
            return ending;
        }
        poll(nullptr, 0, 2);
    }
}

std::string Connection::lastMessages() const {
    std::string words = fmt::format("{}", fmt::join(m_lastLines, " "));
    words.erase(words.find_last_not_of(". ") + 1);
    return words.empty() ? "" : "; its last words: " + words;
}

} // namespace solverscope
