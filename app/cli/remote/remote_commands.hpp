#pragma once

// The commands as they run behind a launcher. Each fetches the remote command's results, and
// returns its exit code.

#include "app/cli/commands.hpp"
#include "profiler/remote/remote_command.hpp"

namespace solverscope {

int runRemotely(const Launcher& launcher, const RemoteCommand& remote,
                const InspectionArguments& arguments);
int runRemotely(const Launcher& launcher, RemoteCommand remote, const SolveArguments& arguments);
int runRemotely(const Launcher& launcher, RemoteCommand remote, const CampaignArguments& arguments);

/// Captures a case if `program` is empty.
int captureRemotely(const Launcher& launcher, RemoteCommand remote, const std::string& output,
                    bool overwrite, const std::vector<std::string>& program);

} // namespace solverscope
