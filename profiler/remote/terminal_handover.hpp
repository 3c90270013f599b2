#pragma once

#include "profiler/system/descriptor.hpp"

#include <sys/types.h>

namespace solverscope {

/// A launcher has a process group of its own, so that Ctrl-C does not cut the connection. The
/// kernel therefore stops it when it asks for a password. It then gets the terminal, as from a
/// shell's `fg`, for as long as this object lives.
class TerminalHandover {
public:
    explicit TerminalHandover(pid_t group) : m_group(group) {}
    ~TerminalHandover();
    TerminalHandover(const TerminalHandover&) = delete;
    TerminalHandover& operator=(const TerminalHandover&) = delete;

    /// Returns false if the launcher needs the terminal and this process does not control it.
    bool handOverIfWanted();

private:
    pid_t m_group;
    Descriptor m_terminal; ///< Open while the launcher has the terminal.
};

} // namespace solverscope
