#include "profiler/environment/host.hpp"

#include "build_info.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/chrono.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>
#include <optional>

namespace solverscope {
namespace {

/// The value of the first "key: value" or "key=value" line of a file.
std::optional<std::string> lookUp(const std::filesystem::path& file, std::string_view key) {
    std::ifstream in(file);
    for (std::string line; std::getline(in, line);) {
        const auto separator = line.find_first_not_of(" \t", key.size());
        if (line.starts_with(key) && separator != std::string::npos &&
            (line[separator] == ':' || line[separator] == '=')) {
            const auto begin = line.find_first_not_of(" \t\"", separator + 1);
            if (begin != std::string::npos) {
                return line.substr(begin, line.find_last_not_of(" \t\"") + 1 - begin);
            }
        }
    }
    return std::nullopt;
}

/// Linux gives an Arm core no name, only the numbers of its designer and its design.
std::string cpuName(const std::filesystem::path& cpuInfo, const std::string& architecture) {
    std::string name = lookUp(cpuInfo, "model name").value_or(architecture);
    const auto implementer = lookUp(cpuInfo, "CPU implementer");
    if (const auto part = lookUp(cpuInfo, "CPU part"); implementer && part) {
        name += fmt::format(" (implementer {}, part {})", *implementer, *part);
    }
    return name;
}

} // namespace

Identity machineIdentity(const std::filesystem::path& cpuInfo) {
    utsname system{};
    uname(&system);
    const auto memory =
        static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    Identity identity{
        {"cpu", cpuName(cpuInfo, system.machine)},
        {"logical_cpus", std::to_string(sysconf(_SC_NPROCESSORS_ONLN))},
        {"memory", fmt::format("{:.1f} GiB", memory / 0x1p30)},
        {"os", lookUp("/etc/os-release", "PRETTY_NAME").value_or(system.sysname)},
        {"kernel", fmt::format("{} {} {}", system.sysname, system.release, system.machine)}};
    // Virtual machines often hide the model's name, but not its number.
    const auto family = lookUp(cpuInfo, "cpu family");
    if (const auto model = lookUp(cpuInfo, "model"); family && model) {
        identity["cpu_model"] = fmt::format("family {}, model {}", *family, *model);
    }
    return identity;
}

Identity programIdentity() {
    return {{"solverscope", versionText()},
            {"compiler", build::kCompiler},
            {"compiler_flags", build::kFlags},
            {"binary_sha256", sha256OfFile("/proc/self/exe")}};
}

std::string versionText() {
    return fmt::format("{} ({})", build::kVersion, build::kRevision);
}

std::vector<int> allowedCpus() {
    cpu_set_t set;
    CPU_ZERO(&set);
    sched_getaffinity(0, sizeof set, &set);
    std::vector<int> cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (CPU_ISSET(cpu, &set)) {
            cpus.push_back(cpu);
        }
    }
    return cpus;
}

std::string timestamp() {
    std::timespec now{};
    std::timespec_get(&now, TIME_UTC);
    return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(now.tv_sec), now.tv_nsec / 1'000'000);
}

} // namespace solverscope
