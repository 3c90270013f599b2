#include "profiler/analysis/traces/memory_curve.hpp"

#include "profiler/trace/record/recorded_names.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace solverscope {
namespace {

struct DeviceBlocks {
    std::vector<MemoryStep> steps;
    std::vector<EventIndex> live;

    void change(std::int64_t added, std::int64_t removed, std::int64_t timeNs, EventIndex event) {
        const std::int64_t before = steps.empty() ? 0 : steps.back().bytes;
        steps.push_back({timeNs, saturatingSum(before - std::min(before, removed), added), event});
    }
};

bool isDeviceBlock(const EventColumns& events, EventIndex i) {
    return (events.kinds[i] == EventKind::Allocation || events.kinds[i] == EventKind::Release) &&
           events.timed(i) && events.destinations[i] != MemoryKind::Pageable &&
           events.destinations[i] != MemoryKind::Pinned;
}

/// Our captures record the releases that such a call causes, and other tools do not.
bool endsContext(const LinkedTrace& linked, EventIndex i) {
    const std::string& name = linked.trace().eventName(i);
    return isHostCall(linked.events().kinds[i]) && linked.events().failed[i] == 0 &&
           (name == "cudaDeviceReset" || name == "cuDevicePrimaryCtxReset" ||
            name == "cuCtxDestroy");
}

/// The program cannot free static variables, nor what the driver keeps for graphs.
bool canBeFreed(const LinkedTrace& linked, EventIndex i) {
    const MemoryKind kind = linked.events().destinations[i];
    const EventIndex call = linked.owners()[i];
    return kind != MemoryKind::DeviceStatic && kind != MemoryKind::ManagedStatic &&
           linked.trace().eventName(i) != kGraphPoolName &&
           (call == kNoCall || linked.callClass(call) != Lifecycle::GraphLaunch);
}

/// Pairs each release with its allocation: by address, or by size where the source gives none.
std::map<std::int64_t, DeviceBlocks> followBlocks(const LinkedTrace& linked) {
    const EventColumns& events = linked.events();
    std::map<std::int64_t, DeviceBlocks> devices;
    std::multimap<std::tuple<std::size_t, std::uint64_t, std::int64_t>, EventIndex> live;
    const bool imported = linked.trace().metadata.contains(kImportedFromKey);
    for (EventIndex i = 0; i < events.size(); ++i) {
        // With several GPUs, the call does not say whose blocks it frees.
        if (imported && devices.size() == 1 && endsContext(linked, i)) {
            auto block = live.lower_bound({linked.processIndex(i), 0, 0});
            while (block != live.end() && std::get<0>(block->first) == linked.processIndex(i)) {
                devices.begin()->second.change(0, events.bytes[block->second], events.startsNs[i],
                                               i);
                block = live.erase(block);
            }
        }
        if (!isDeviceBlock(events, i)) {
            continue;
        }
        const bool release = events.kinds[i] == EventKind::Release;
        const bool addressed = events.addresses[i] != 0;
        const std::tuple key(linked.processIndex(i), events.addresses[i],
                             addressed ? 0 : events.bytes[i]);
        // An address that is handed out again was released unseen, as by a device reset.
        if (const auto block = live.lower_bound(key);
            block != live.end() && block->first == key && (release || addressed)) {
            devices[linked.track(block->second).device].change(0, events.bytes[block->second],
                                                               events.startsNs[i], i);
            live.erase(block);
        }
        if (!release && events.bytes[i] != kUnknown) {
            devices[linked.track(i).device].change(events.bytes[i], 0, events.startsNs[i], i);
            live.emplace(key, i);
        }
    }
    for (const auto& [key, event] : live) {
        devices[linked.track(event).device].live.push_back(event);
    }
    return devices;
}

void traceLevels(const std::vector<MemoryStep>& steps, const std::vector<TimeWindow>& stretches,
                 MemoryCurve& curve) {
    const auto reach = [&](std::int64_t bytes, std::int64_t timeNs) {
        if (bytes > curve.peakBytes) {
            curve.peakBytes = bytes;
            curve.peakNs = timeNs;
        }
    };
    const auto levelBefore = [&](auto step) { return step == steps.begin() ? 0 : step[-1].bytes; };
    const auto first =
        std::ranges::lower_bound(steps, stretches.front().startNs, {}, &MemoryStep::timeNs);
    curve.startBytes = levelBefore(first);
    curve.peakNs = stretches.front().startNs;
    auto step = first;
    for (const TimeWindow& stretch : stretches) {
        step =
            std::ranges::lower_bound(step, steps.end(), stretch.startNs, {}, &MemoryStep::timeNs);
        reach(levelBefore(step), stretch.startNs);
        for (; step != steps.end() && step->timeNs < stretch.endNs; ++step) {
            reach(step->bytes, step->timeNs);
        }
    }
    curve.steps.assign(first, step);
}

} // namespace

std::vector<MemoryCurve> memoryCurves(const LinkedTrace& linked, const SelectedEvents& selected) {
    const EventColumns& events = linked.events();
    std::vector<MemoryCurve> curves;
    for (auto& [device, blocks] : followBlocks(linked)) {
        MemoryCurve& curve = curves.emplace_back(MemoryCurve{.device = device});
        if (selected.whole()) {
            traceLevels(blocks.steps, {{blocks.steps.front().timeNs, kTimeLimitNs}}, curve);
        } else if (!selected.stretches.empty()) {
            traceLevels(blocks.steps, selected.stretches, curve);
        }
        for (std::size_t s = 0; s < blocks.steps.size(); ++s) {
            const EventIndex i = blocks.steps[s].event;
            const bool again = s > 0 && blocks.steps[s - 1].event == i;
            if (events.kinds[i] == EventKind::Allocation && selected.chosen[i] && !again &&
                linked.track(i).device == device && events.bytes[i] != kUnknown) {
                ++curve.allocations;
                curve.allocatedBytes = saturatingSum(curve.allocatedBytes, events.bytes[i]);
            }
        }
        std::ranges::sort(blocks.live);
        for (const EventIndex i : blocks.live) {
            if (selected.chosen[i] && canBeFreed(linked, i)) {
                curve.neverFreed.push_back(i);
                curve.neverFreedBytes = saturatingSum(curve.neverFreedBytes, events.bytes[i]);
            }
        }
    }
    return curves;
}

} // namespace solverscope
