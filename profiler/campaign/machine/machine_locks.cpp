#include "profiler/campaign/machine/machine_locks.hpp"

#include "profiler/environment/host.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <thread>

namespace solverscope {
namespace {

/// The folder ignores TMPDIR, because all users and all copies of SolverScope must share the locks.
std::filesystem::path lockFolder() {
    const char* folder = std::getenv("SOLVERSCOPE_LOCK_DIR");
    return folder != nullptr && *folder != 0 ? folder : "/tmp";
}

} // namespace

std::filesystem::path gpuLockPath(const std::string& gpu) {
    return lockFolder() / fmt::format("solverscope-gpu-{:.16}.lock", sha256(gpu));
}

std::filesystem::path cpuLockPath(int cpu) {
    return lockFolder() / fmt::format("solverscope-cpu-{}.lock", cpu);
}

std::set<int> lockedCpus() {
    std::set<int> locked;
    for (const int cpu : allowedCpus()) {
        if (std::error_code ignored; std::filesystem::exists(cpuLockPath(cpu), ignored) &&
                                     FileLock(cpuLockPath(cpu)).isTaken()) {
            locked.insert(cpu);
        }
    }
    return locked;
}

void waitForLock(const std::function<bool()>& take, std::string_view what,
                 const ProgressSink& sink) {
    // The first failures are silent, because another process may only be testing the lock.
    constexpr int kSilentTries = 2;
    for (int tries = 1; !take(); tries += tries <= kSilentTries ? 1 : 0) {
        if (tries == kSilentTries) {
            sink({ProgressKind::Warning,
                  fmt::format("another campaign is using {}; waiting for it to end", what)});
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        throwIfCancelled();
    }
}

} // namespace solverscope
