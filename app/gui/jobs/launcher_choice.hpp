#pragma once

// Where the window's campaigns, captures and questions go.

#include <QStringList>

namespace solverscope {

struct LauncherChoice {
    QString command; ///< Such as "ssh HOST"; empty: this machine.
    QString program; ///< Empty: the solverscope on the remote machine's PATH.

    [[nodiscard]] bool remote() const { return !command.isEmpty(); }
    /// The options of `solverscope` that say this; none for this machine.
    [[nodiscard]] QStringList arguments() const;
};

/// At first the one that was remembered. Another window's later choice does not change it.
const LauncherChoice& chosenLauncher();

/// Also remembers it.
void chooseLauncher(const LauncherChoice& choice);

} // namespace solverscope
