#pragma once

// What a result depends on. Nothing here holds a user name, a host name or an environment dump,
// since people share their evidence.

#include "profiler/model/candidate.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace solverscope {

/// CPU, memory and operating system.
Identity machineIdentity(const std::filesystem::path& cpuInfo = "/proc/cpuinfo");

/// Version, source revision, compiler and flags of the running program, and its SHA-256.
Identity programIdentity();

/// Such as "0.1.0 (3f2a9c1d77e0)".
std::string versionText();

/// The CPUs that this process may run on, in ascending order.
std::vector<int> allowedCpus();

/// The present time in UTC, as ISO 8601 with milliseconds, which order the runs of a trend.
std::string timestamp();

} // namespace solverscope
