#include "profiler/trace/formats/nsys/nsys_gpus.hpp"

#include "profiler/trace/formats/assembly/used_gpus.hpp"

#include <map>
#include <utility>

namespace solverscope {

void readNsysGpus(NsysDatabase& nsys) {
    std::map<std::int64_t, std::string> names;        // By Nsight's number.
    std::map<std::int64_t, std::int64_t> gpuOfDevice; // For a process that sees every GPU.
    nsys.file.scan("TARGET_INFO_GPU", {"id", "cuDevice", "name"}, [&](const SqliteRow& row) {
        const std::int64_t gpu = row.number(0).value_or(std::ssize(names));
        if (const auto name = row.text(2)) {
            names[gpu] = *name;
            gpuOfDevice[row.number(1).value_or(gpu)] = gpu;
        }
    });
    std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> gpuOfProcessDevice;
    nsys.file.scan("TARGET_INFO_CUDA_DEVICE", {"pid", "cudaId", "gpuId"},
                   [&](const SqliteRow& row) {
                       if (row.number(0) && row.number(1) && row.number(2)) {
                           gpuOfProcessDevice[{*row.number(0), *row.number(1)}] = *row.number(2);
                       }
                   });

    Trace& trace = nsys.assembler.trace;
    const auto gpuOf = [&](const Track& stream) {
        if (stream.process != kUnknownOwner) {
            const std::int64_t pid = trace.processes[static_cast<std::size_t>(stream.process)].pid;
            if (const auto own = gpuOfProcessDevice.find({pid, stream.device});
                own != gpuOfProcessDevice.end()) {
                return own->second;
            }
        }
        const auto common = gpuOfDevice.find(stream.device);
        return common == gpuOfDevice.end() ? stream.device : common->second;
    };
    std::map<std::int64_t, std::int64_t> used; // From the trace's numbers to Nsight's.
    bool collide = false;
    for (const Track& track : trace.tracks) {
        if (track.kind == TrackKind::Stream) {
            collide |= used.try_emplace(track.device, gpuOf(track)).first->second != gpuOf(track);
        }
    }
    GpuModels models;
    for (const auto& [gpu, name] : names) {
        models.emplace(std::nullopt, name);
    }
    for (Track& track : trace.tracks) {
        if (track.kind == TrackKind::Stream) {
            const std::int64_t gpu = gpuOf(track);
            track.device = collide ? gpu : track.device;
            if (names.contains(gpu)) {
                models.emplace(track.device, names[gpu]);
            }
        }
    }
    nameUsedGpus(trace, models);
}

} // namespace solverscope
