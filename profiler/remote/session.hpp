#pragma once

#include "profiler/capture/foreground.hpp"
#include "profiler/protocol/progress.hpp"
#include "profiler/remote/remote_command.hpp"

#include <functional>

namespace solverscope {

/// Where the near side puts what comes back. The command's stdout becomes ours.
struct RemoteListener {
    /// How connecting and sending go and, with `eventsOnStderr`, the command's own events.
    std::function<void(const ProgressEvent&)> event;
    /// A line from the launcher, or one from the command that is no event.
    std::function<void(const std::string&)> remark;
    /// The wanted file, with whether the command succeeded. The far side keeps its copy until this
    /// has returned.
    std::function<void(const std::string& bytes, bool succeeded)> result;
    /// A file of the wanted evidence. Trust neither argument.
    std::function<void(const std::string& name, std::string bytes)> file;
    /// Whether the command was given `--progress json`. Otherwise its stderr becomes ours.
    bool eventsOnStderr = false;
};

/// Runs the errand behind the launcher, and passes on a request to stop. Throws Error if the far
/// side cannot be reached or is lost, and Cancelled if the user stops it before it has begun.
ProgramEnding runRemoteCommand(const Launcher& launcher, const RemoteCommand& remote,
                               const RemoteListener& listener);

} // namespace solverscope
