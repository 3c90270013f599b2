#include "profiler/trace/formats/assembly/used_gpus.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>

namespace solverscope {

void nameUsedGpus(Trace& trace, const GpuModels& models) {
    std::set<std::int64_t> devices;
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (isDeviceWork(trace.events.kinds[i])) {
            devices.insert(trace.tracks[static_cast<std::size_t>(trace.events.tracks[i])].device);
        }
    }
    std::set<std::string_view> used;
    std::set<std::string_view> all;
    for (const auto& [device, name] : models) {
        all.insert(name);
        if (device && devices.contains(*device)) {
            used.insert(name);
        }
    }
    if (!used.empty() || all.size() == 1) {
        trace.metadata["gpu"] = fmt::format("{}", fmt::join(used.empty() ? all : used, ", "));
    }
}

} // namespace solverscope
