#pragma once

#include "profiler/capture/foreground.hpp"
#include "profiler/protocol/progress.hpp"
#include "profiler/remote/remote_command.hpp"

#include <functional>

namespace solverscope {

/// Callbacks for what the server sends. The command's stdout goes to this process's stdout.
struct RemoteListener {
    /// Gets the progress of connecting and sending and, with `eventsOnStderr`, the command's
    /// events.
    std::function<void(const ProgressEvent&)> event;
    /// A line from the launcher, or one from the command that is no event.
    std::function<void(const std::string&)> remark;
    /// Gets the wanted file, and whether the command succeeded. The server keeps its copy until
    /// this has returned.
    std::function<void(const std::string& bytes, bool succeeded)> result;
    /// A file of the wanted evidence. Trust neither argument.
    std::function<void(const std::string& name, std::string bytes)> file;
    /// Whether the command was given `--progress json`. Otherwise its stderr becomes ours.
    bool eventsOnStderr = false;
};

/// Runs the command through the launcher, and passes on a request to stop. Throws Error if the
/// server cannot be reached or is lost, and Cancelled if the user stops it before it has begun.
ProgramEnding runRemoteCommand(const Launcher& launcher, const RemoteCommand& command,
                               const RemoteListener& listener);

} // namespace solverscope
