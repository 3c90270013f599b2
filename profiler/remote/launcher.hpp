#pragma once

#include <string>

namespace solverscope {

inline constexpr int kDefaultIdleTimeoutSeconds = 60;

/// How to reach the SolverScope of another machine.
struct Launcher {
    std::string command;                 ///< A prefix such as "ssh HOST" or "srun".
    std::string program = "solverscope"; ///< On the far machine; may start with "~/".
    std::string folder = ".";            ///< The working folder there; likewise.
    /// The longest that either side may be silent, once they have met.
    int idleTimeoutSeconds = kDefaultIdleTimeoutSeconds;
};

} // namespace solverscope
