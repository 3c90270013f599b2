#include "profiler/trace/memory_bound.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <utility>

namespace solverscope {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kColumnBytesPerEvent = 35;
constexpr std::uint64_t kMostTraceEvents = 1'000'000'000;

/// Free memory is checked only after this much growth, and kSpareBytes must remain each time.
constexpr std::uint64_t kUncheckedBytes = std::uint64_t{8} << 20;
constexpr std::uint64_t kSpareBytes = 8 * kUncheckedBytes;

/// The number behind a word of a file in /proc or /sys; without a word, its first number.
std::optional<std::uint64_t> numberInFile(const fs::path& file, std::string_view word = {}) {
    std::ifstream in(file);
    for (std::string read; read != word && in >> read;) {
    }
    std::uint64_t number = 0;
    return in >> number ? std::optional(number) : std::nullopt;
}

std::uint64_t leftOf(std::optional<std::uint64_t> limit, std::uint64_t used) {
    return limit ? *limit - std::min(*limit, used) : std::numeric_limits<std::uint64_t>::max();
}

/// Any parent group may set the limit. The file cache can be reclaimed, so it does not count as
/// used.
std::uint64_t leftInControlGroups(const fs::path& root) {
    std::uint64_t left = std::numeric_limits<std::uint64_t>::max();
    const auto visit = [&](fs::path group, const char* mount, const char* limit, const char* use) {
        for (group = group.relative_path();; group = group.parent_path()) {
            const fs::path folder = root / mount / group;
            if (const auto bytes = numberInFile(folder / limit)) {
                left = std::min(
                    left, leftOf(bytes, numberInFile(folder / "memory.stat", use).value_or(0)));
            }
            if (group.empty()) {
                return;
            }
        }
    };
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (line.starts_with("0::")) {
            visit(line.substr(3), "sys/fs/cgroup", "memory.max", "anon");
        } else if (const std::size_t at = line.find(":memory:"); at != std::string::npos) {
            visit(line.substr(at + 8), "sys/fs/cgroup/memory", "memory.limit_in_bytes",
                  "total_rss");
        }
    }
    return left;
}

std::uint64_t mostEvents(std::size_t held) {
    return std::min(availableMemoryBytes() / kPeakBytesPerEvent +
                        held * kColumnBytesPerEvent / kPeakBytesPerEvent,
                    kMostTraceEvents);
}

[[noreturn]] void refuseTrace(std::string_view cause) {
    throw TraceTooLarge(
        fmt::format("the trace does not fit in memory: {}; record a shorter run, or "
                    "use a machine with more free memory",
                    cause));
}

} // namespace

std::uint64_t availableMemoryBytes(const fs::path& root) {
    std::uint64_t left = leftInControlGroups(root);
    if (const auto kib = numberInFile(root / "proc/meminfo", "MemAvailable:")) {
        left = std::min(left, *kib << 10);
    }
    for (const auto& [resource, use] :
         {std::pair(RLIMIT_AS, "VmSize:"), std::pair(RLIMIT_DATA, "VmData:")}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
            const std::uint64_t kib = numberInFile(root / "proc/self/status", use).value_or(0);
            left = std::min(left, leftOf(limit.rlim_cur, kib << 10));
        }
    }
    return left;
}

std::size_t roomForEvents(std::size_t held, std::size_t needed, std::size_t wanted) {
    if (wanted <= kUncheckedBytes / kPeakBytesPerEvent) {
        return wanted;
    }
    const std::uint64_t most = mostEvents(held);
    if (needed > most) {
        refuseTrace(
            fmt::format("it has too many events, and there is room for about {} at {} bytes each",
                        most, kPeakBytesPerEvent));
    }
    return std::min(wanted, most);
}

void requireTraceMemory(std::uint64_t bytes) {
    thread_local std::uint64_t unchecked = 0;
    unchecked += bytes;
    if (unchecked < kUncheckedBytes) {
        return;
    }
    unchecked = 0;
    if (const std::uint64_t left = availableMemoryBytes(); bytes + kSpareBytes > left) {
        refuseTrace(fmt::format("it needs {} MB more, and {} MB are left",
                                (bytes + kSpareBytes) / 1'000'000, left / 1'000'000));
    }
}

} // namespace solverscope
