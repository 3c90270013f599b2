#include "app/worker/nvml.hpp"

#include "solverscope/error.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdint>

namespace solverscope {
namespace {

/// Whether the function exists and succeeded. The arguments must have NVML's exact types. The
/// library stays loaded and initialised, since a campaign asks between all its cases.
template <class... Arguments>
bool callNvml(const char* name, Arguments... arguments) {
    static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    return function != nullptr &&
           reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

bool nvmlReady() {
    static const bool ready = callNvml("nvmlInit_v2");
    return ready;
}

std::optional<int> processCount(const char* query, void* device) {
    // Process ids are meaningless inside a container, so only the records are counted.
    using Record = std::array<std::uint64_t, 4>;
    std::vector<Record> records(1024);
    auto count = static_cast<unsigned>(records.size());
    return callNvml(query, device, &count, static_cast<void*>(records.data()))
               ? std::optional(static_cast<int>(count))
               : std::nullopt;
}

std::optional<std::vector<std::string>> throttleReasons(void* device) {
    // Idling and deliberately fixed clocks do not count as throttling.
    constexpr std::array<std::pair<unsigned long long, const char*>, 4> kReasons{
        {{0x04, "the power cap"},
         {0x08, "a hardware slowdown"},
         {0x60, "heat"},
         {0x80, "the power brake"}}};
    unsigned long long mask = 0;
    if (!callNvml("nvmlDeviceGetCurrentClocksThrottleReasons", device, &mask)) {
        return std::nullopt;
    }
    std::vector<std::string> reasons;
    for (const auto& [bits, reason] : kReasons) {
        if ((mask & bits) != 0) {
            reasons.emplace_back(reason);
        }
    }
    return reasons;
}

} // namespace

std::optional<std::string> driverVersion() {
    std::array<char, 96> version{};
    return nvmlReady() && callNvml("nvmlSystemGetDriverVersion", version.data(),
                                   static_cast<unsigned>(version.size()))
               ? std::optional<std::string>(version.data())
               : std::nullopt;
}

GpuStatus gpuStatus(const std::string& uuid) {
    if (!nvmlReady()) {
        throw Error("NVML (libnvidia-ml.so.1) is missing or does not start");
    }
    void* device = nullptr;
    if (!callNvml("nvmlDeviceGetHandleByUUID", ("GPU-" + uuid).c_str(), &device)) {
        throw Error("NVML does not know this GPU, which may be a MIG instance");
    }
    constexpr int kExclusiveProcess = 3;
    int mode = 0;
    const bool modeKnown = callNvml("nvmlDeviceGetComputeMode", device, &mode);
    return {processCount("nvmlDeviceGetComputeRunningProcesses_v3", device),
            processCount("nvmlDeviceGetGraphicsRunningProcesses_v3", device),
            throttleReasons(device),
            modeKnown ? std::optional(mode == kExclusiveProcess) : std::nullopt};
}

} // namespace solverscope
