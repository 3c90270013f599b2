#include "profiler/analysis/traces/account/device_time.hpp"

#include "profiler/analysis/traces/account/loss_cause.hpp"
#include "profiler/analysis/traces/kernels/kernel_names.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace solverscope {
namespace {

/// How much of some stretches is covered by intervals that arrive in order of their start.
class CoveredTime {
public:
    void add(std::int64_t startNs, std::int64_t endNs, const std::vector<TimeWindow>& stretches) {
        startNs = std::max(startNs, m_untilNs);
        m_untilNs = std::max(endNs, m_untilNs);
        for (; startNs < endNs && m_next < stretches.size(); ++m_next) {
            const TimeWindow& stretch = stretches[m_next];
            if (stretch.startNs < endNs && startNs < stretch.endNs) {
                m_totalNs = saturatingSum(m_totalNs, std::min(endNs, stretch.endNs) -
                                                         std::max(startNs, stretch.startNs));
            }
            if (stretch.endNs > endNs) {
                break;
            }
        }
    }

    [[nodiscard]] std::int64_t totalNs() const { return m_totalNs; }

private:
    std::int64_t m_untilNs = -kTimeLimitNs;
    std::int64_t m_totalNs = 0;
    std::size_t m_next = 0;
};

/// Each layer covers the work of those before it too.
enum CoverLayer : std::uint8_t {
    ComputeLayer,
    KernelLayer,
    PageableLayer,
    TinyLayer,
    HostCopyLayer,
    ChosenLayer,
    AnyLayer
};

struct DeviceCover {
    std::array<CoveredTime, AnyLayer + 1> layers;
    CoveredTime collectives;

    [[nodiscard]] DeviceTime times(std::int64_t device, std::int64_t elapsedNs) const {
        const auto upTo = [&](CoverLayer layer) { return layers[layer].totalNs(); };
        return {.device = device,
                .busyNs = upTo(ChosenLayer),
                .otherNs = upTo(AnyLayer) - upTo(ChosenLayer),
                .idleNs = elapsedNs - upTo(AnyLayer),
                .computeNs = upTo(ComputeLayer),
                .communicationNs = collectives.totalNs(),
                .overlapNs = collectives.totalNs() - (upTo(KernelLayer) - upTo(ComputeLayer)),
                .transferNs = upTo(ChosenLayer) - upTo(KernelLayer),
                .pageableNs = upTo(PageableLayer) - upTo(KernelLayer),
                .tinyNs = upTo(TinyLayer) - upTo(PageableLayer),
                .otherHostCopyNs = upTo(HostCopyLayer) - upTo(TinyLayer)};
    }
};

CoverLayer layerOfTransfer(const EventColumns& events, EventIndex i) {
    const auto cause = causeOfCopy(events, i);
    return !cause                               ? ChosenLayer
           : cause == LossCause::PageableCopies ? PageableLayer
           : cause == LossCause::TinyCopies     ? TinyLayer
                                                : HostCopyLayer;
}

/// Unless processes are kept apart, all work counts as that of process 0.
std::map<ProcessId, std::vector<DeviceTime>>
coveredTimes(const LinkedTrace& linked, const SelectedEvents& selected, bool processesApart) {
    const EventColumns& events = linked.events();
    const std::vector<bool> collective = collectiveNames(linked.trace());
    std::map<std::pair<ProcessId, std::int64_t>, DeviceCover> covers;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (!isDeviceWork(events.kinds[i]) || !events.timed(i)) {
            continue;
        }
        const CoverLayer first = selected.inRange() && !selected.chosen[i] ? AnyLayer
                                 : events.kinds[i] != EventKind::Kernel ? layerOfTransfer(events, i)
                                 : collective[linked.nameIndex(i)]      ? KernelLayer
                                                                        : ComputeLayer;
        DeviceCover& cover = covers[{processesApart ? linked.track(i).process : ProcessId{},
                                     linked.track(i).device}];
        for (CoveredTime& layer : std::span(cover.layers).subspan(first)) {
            layer.add(events.startsNs[i], events.endNs(i), selected.stretches);
        }
        if (first == KernelLayer) {
            cover.collectives.add(events.startsNs[i], events.endNs(i), selected.stretches);
        }
    }
    const std::int64_t elapsedNs = selected.elapsedNs();
    std::map<ProcessId, std::vector<DeviceTime>> times;
    for (const auto& [key, cover] : covers) {
        times[key.first].push_back(cover.times(key.second, elapsedNs));
    }
    return times;
}

} // namespace

std::vector<bool> collectiveNames(const Trace& trace) {
    std::vector<bool> collective(trace.strings.size());
    std::vector<bool> seen(trace.strings.size());
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        const auto name = static_cast<std::size_t>(trace.events.names[i]);
        if (trace.events.kinds[i] == EventKind::Kernel && !seen[name]) {
            seen[name] = true;
            collective[name] = isCollective(trace.eventName(i));
        }
    }
    return collective;
}

std::vector<DeviceTime> deviceTimes(const LinkedTrace& linked, const SelectedEvents& selected) {
    return coveredTimes(linked, selected, false)[ProcessId{}];
}

std::map<ProcessId, std::vector<DeviceTime>> deviceTimesByProcess(const LinkedTrace& linked,
                                                                  const SelectedEvents& selected) {
    return coveredTimes(linked, selected, true);
}

} // namespace solverscope
