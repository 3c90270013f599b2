#include "profiler/trace/recording/gpu_numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace solverscope {
namespace {

/// A value lasts until the next, so a zero closes each stretch of samples.
void addCounterSamples(Trace& trace, std::int64_t device, std::vector<CounterSample> samples) {
    std::ranges::sort(samples, {}, &CounterSample::startNs);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const CounterSample& sample = samples[i];
        const bool last = i + 1 == samples.size() ||
                          samples[i + 1].startNs - sample.endNs > sample.endNs - sample.startNs;
        for (std::size_t counter = 0; counter < sample.values.size(); ++counter) {
            trace.addSample(device, Counter(counter), sample.startNs,
                            static_cast<std::int64_t>(sample.values[counter]));
            if (last) {
                trace.addSample(device, Counter(counter), sample.endNs, 0);
            }
        }
    }
}

} // namespace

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
    std::map<std::int64_t, std::vector<CounterSample>> samples;
    for (const GpuOfProcess& gpu : gpus) {
        const std::int64_t number = numberOfUuid.at(gpu.uuid);
        numberInProcess[{gpu.process, gpu.device}] = number;
        samples[number].insert(samples[number].end(), gpu.samples.begin(), gpu.samples.end());
    }
    for (auto& [number, ofGpu] : samples) {
        addCounterSamples(trace, number, std::move(ofGpu));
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
