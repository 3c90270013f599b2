#include "profiler/analysis/traces/kernels/sampled_counters.hpp"

#include "profiler/trace/saturating.hpp"

#include <algorithm>

namespace solverscope {
namespace {

constexpr double kFullyActive = 10'000;

struct SampleSum {
    std::int64_t samples = 0;
    double ns = 0;
    double amount = 0; ///< Bytes, or the SMs' active time.
};

/// A sample that crosses an edge counts in proportion, or with `wholeOnly` not at all.
SampleSum sumOfSamples(const CounterSeries& series, TimeWindow window, bool wholeOnly) {
    const std::vector<std::int64_t>& timesNs = series.timesNs;
    SampleSum sum;
    for (auto i = std::max<std::size_t>(
             std::ranges::upper_bound(timesNs, window.startNs) - timesNs.begin(), 1);
         i < timesNs.size() && timesNs[i - 1] < window.endNs; ++i) {
        const std::int64_t lengthNs = spanNs(timesNs[i - 1], timesNs[i]);
        const std::int64_t insideNs =
            spanNs(std::max(timesNs[i - 1], window.startNs), std::min(timesNs[i], window.endNs));
        if (!wholeOnly || insideNs == lengthNs) {
            ++sum.samples;
            sum.ns += static_cast<double>(insideNs);
            sum.amount += static_cast<double>(series.values[i - 1]) *
                          static_cast<double>(insideNs) /
                          (series.counter == Counter::SmActive ? kFullyActive
                                                               : static_cast<double>(lengthNs));
        }
    }
    return sum;
}

/// The chosen kernels beside which nothing else runs on their device.
std::vector<EventIndex> kernelsRunningAlone(const LinkedTrace& linked,
                                            const SelectedEvents& selected) {
    const EventColumns& events = linked.events();
    std::vector<EventIndex> kernels;
    std::vector<bool> shared(events.size());
    std::map<std::int64_t, EventIndex> lastToEnd;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (!isDeviceWork(events.kinds[i]) || !events.timed(i)) {
            continue;
        }
        EventIndex& last = lastToEnd.try_emplace(linked.track(i).device, i).first->second;
        if (last != i && events.startsNs[i] < events.endNs(last)) {
            shared[i] = shared[last] = true;
        }
        last = events.endNs(i) > events.endNs(last) ? i : last;
        if (events.kinds[i] == EventKind::Kernel && selected.chosen[i]) {
            kernels.push_back(i);
        }
    }
    std::erase_if(kernels, [&](EventIndex i) { return shared[i]; });
    return kernels;
}

} // namespace

std::map<StringId, SampledTraffic> trafficOfKernels(const LinkedTrace& linked,
                                                    const SelectedEvents& selected) {
    const EventColumns& events = linked.events();
    std::map<StringId, SampledTraffic> byName;
    if (linked.trace().counters.empty()) {
        return byName;
    }
    const std::vector<EventIndex> kernels = kernelsRunningAlone(linked, selected);
    for (const CounterSeries& series : linked.trace().counters) {
        for (const EventIndex i : kernels) {
            const SampleSum sum =
                linked.track(i).device == series.device
                    ? sumOfSamples(series, {events.startsNs[i], events.endNs(i)}, true)
                    : SampleSum{};
            if (sum.samples < kFewestKernelSamples) {
                continue;
            }
            SampledTraffic& traffic = byName[events.names[i]];
            (series.counter == Counter::SmActive ? traffic.smActiveNs : traffic.bytes) +=
                sum.amount;
            if (series.counter == Counter::DramRead) {
                traffic.samples += sum.samples;
                traffic.ns += sum.ns;
            }
        }
    }
    return byName;
}

std::vector<CounterTotals> counterTotals(const Trace& trace, const SelectedEvents& selected) {
    constexpr std::array kAmounts{&CounterTotals::readBytes, &CounterTotals::writtenBytes,
                                  &CounterTotals::smActiveNs};
    std::vector<CounterTotals> devices;
    for (const CounterSeries& series : trace.counters) {
        auto totals = std::ranges::find(devices, series.device, &CounterTotals::device);
        totals = totals != devices.end() ? totals : devices.insert(totals, {series.device});
        for (const TimeWindow& stretch : selected.stretches) {
            const SampleSum sum = sumOfSamples(series, stretch, false);
            (*totals).*kAmounts.at(static_cast<std::size_t>(series.counter)) += sum.amount;
            totals->sampledNs += series.counter == Counter::DramRead ? sum.ns : 0;
        }
    }
    return devices;
}

} // namespace solverscope
