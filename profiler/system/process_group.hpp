#pragma once

#include <sys/types.h>

#include <filesystem>
#include <set>
#include <vector>

namespace solverscope {

/// The CPU time of these groups' processes so far, with that of the children they have waited for.
double cpuSecondsOfGroups(const std::vector<pid_t>& groups);

/// The programs and shared libraries whose code is mapped into the group's processes.
std::set<std::filesystem::path> codeFilesOfGroup(pid_t group);

} // namespace solverscope
