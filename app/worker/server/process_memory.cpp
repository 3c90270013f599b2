#include "app/worker/server/process_memory.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace solverscope {
namespace {

/// The value of a line such as "VmHWM: 1024 kB"; 0 if there is none.
std::int64_t bytesInProcFile(const char* file, std::string_view key) {
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(key)) {
            return 1024 * std::stoll(line.substr(key.size()));
        }
    }
    return 0;
}

} // namespace

std::int64_t peakMemoryBytes() {
    return bytesInProcFile("/proc/self/status", "VmHWM:");
}

void limitMemoryToAvailable(int processesOnThisMachine) {
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    static const rlim_t inherited = [] {
        rlimit limit{};
        getrlimit(RLIMIT_DATA, &limit);
        return limit.rlim_cur;
    }();
    const std::int64_t available = bytesInProcFile("/proc/meminfo", "MemAvailable:");
    if (rlimit limit{}; available > 0 && getrlimit(RLIMIT_DATA, &limit) == 0) {
        const std::int64_t held = bytesInProcFile("/proc/self/status", "VmData:");
        limit.rlim_cur =
            std::min(inherited, static_cast<rlim_t>(held + available / processesOnThisMachine));
        setrlimit(RLIMIT_DATA, &limit);
    }
}

} // namespace solverscope
