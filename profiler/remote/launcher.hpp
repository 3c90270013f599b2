#pragma once

#include <string>

namespace solverscope {

inline constexpr int kDefaultIdleTimeoutSeconds = 60;

struct Launcher {
    std::string command;                 ///< A prefix such as "ssh HOST" or "srun".
    std::string program = "solverscope"; ///< On the remote machine; may start with "~/".
    std::string folder = ".";            ///< The remote working folder; likewise.
    /// The longest that either side may be silent after the greeting.
    int idleTimeoutSeconds = kDefaultIdleTimeoutSeconds;
};

} // namespace solverscope
