#include "profiler/remote/terminal_handover.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <string_view>

namespace solverscope {

TerminalHandover::~TerminalHandover() {
    if (m_terminal) {
        // This process is now in the background, where SIGTTOU would stop it in tcsetpgrp.
        const auto handler = std::signal(SIGTTOU, SIG_IGN);
        tcsetpgrp(m_terminal.get(), getpgrp());
        std::signal(SIGTTOU, handler);
    }
}

bool TerminalHandover::handOverIfWanted() {
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(m_group), &info, WSTOPPED | WNOHANG) != 0 ||
        info.si_pid == 0 || info.si_status == SIGSTOP) {
        return true;
    }
    if (!m_terminal) {
        Descriptor terminal(open("/dev/tty", O_RDWR | O_CLOEXEC));
        constexpr std::string_view kClearLine = "\r\x1b[K"; // It may hold a progress bar.
        if (!terminal || tcgetpgrp(terminal.get()) != getpgrp() ||
            write(terminal.get(), kClearLine.data(), kClearLine.size()) < 0 ||
            tcsetpgrp(terminal.get(), m_group) != 0) {
            return false;
        }
        m_terminal = std::move(terminal);
    }
    kill(-m_group, SIGCONT);
    return true;
}

} // namespace solverscope
