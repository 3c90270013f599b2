#include "profiler/trace/recording/gpu_numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace solverscope {

void numberGpus(Trace& trace, const std::vector<GpuOfProcess>& gpus) {
    std::map<std::string, std::int64_t> numberOfUuid;
    std::map<std::int64_t, const GpuOfProcess*> numbered;
    std::int64_t unused = 0;
    for (const bool mayKeepItsOwn : {true, false}) {
        for (const GpuOfProcess& gpu : gpus) {
            while (numbered.contains(unused)) {
                ++unused;
            }
            const std::int64_t number = mayKeepItsOwn ? gpu.device : unused;
            if (!numberOfUuid.contains(gpu.uuid) && numbered.try_emplace(number, &gpu).second) {
                numberOfUuid[gpu.uuid] = number;
            }
        }
    }
    std::map<std::pair<ProcessId, std::int64_t>, std::int64_t> numberInProcess;
    for (const GpuOfProcess& gpu : gpus) {
        numberInProcess[{gpu.process, gpu.device}] = numberOfUuid.at(gpu.uuid);
    }
    for (Track& track : trace.tracks) {
        if (const auto number = numberInProcess.find({track.process, track.device});
            number != numberInProcess.end()) {
            track.device = number->second;
        }
    }
    std::set<std::string> names;
    for (const auto& [number, gpu] : numbered) {
        names.insert(gpu->name);
        trace.metadata[fmt::format("gpu_{}", number)] = fmt::format("{}, {}", gpu->name, gpu->uuid);
    }
    if (!names.empty()) {
        trace.metadata["gpu"] = fmt::format("{}", fmt::join(names, ", "));
    }
}

} // namespace solverscope
