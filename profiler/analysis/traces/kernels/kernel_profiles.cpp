#include "profiler/analysis/traces/kernels/kernel_profiles.hpp"

#include "profiler/analysis/traces/kernels/sampled_counters.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace solverscope {
namespace {

struct KernelRuns {
    std::vector<std::int64_t> durationsNs;
    std::map<AttributesId, std::pair<std::int64_t, std::int64_t>> launches;
};

/// 0, and then 20 edges to a decade, until they pass every possible duration.
std::vector<std::int64_t> histogramEdgesNs() {
    std::vector<std::int64_t> edges{0};
    for (int step = 0; edges.back() < kTimeLimitNs; ++step) {
        const std::int64_t edge = std::llround(std::pow(10.0, step / 20.0));
        if (edge > edges.back()) {
            edges.push_back(edge);
        }
    }
    return edges;
}

KernelProfile profileOf(std::vector<std::int64_t>& durationsNs) {
    static const std::vector<std::int64_t> edgesNs = histogramEdgesNs();
    KernelProfile profile;
    std::vector<std::int64_t> counts(edgesNs.size());
    for (const std::int64_t ns : durationsNs) {
        ++counts[std::ranges::upper_bound(edgesNs, ns) - edgesNs.begin() - 1];
    }
    for (std::size_t bin = 0; bin + 1 < counts.size(); ++bin) {
        if (counts[bin] > 0) {
            profile.histogram.push_back({edgesNs[bin], edgesNs[bin + 1], counts[bin]});
        }
    }
    auto from = durationsNs.begin();
    const auto nearestRank = [&](std::int64_t percent) {
        const auto place = durationsNs.begin() + (percent * std::ssize(durationsNs) + 99) / 100 - 1;
        std::nth_element(std::exchange(from, place), place, durationsNs.end());
        return *place;
    };
    profile.p50Ns = nearestRank(50);
    profile.p95Ns = nearestRank(95);
    profile.p99Ns = nearestRank(99);
    return profile;
}

} // namespace

std::vector<AttributeTally>
attributeTallies(const AttributeTable& table,
                 const std::map<AttributesId, std::pair<std::int64_t, std::int64_t>>& totals) {
    std::vector<AttributeTally> tallies;
    for (const auto& [id, total] : totals) {
        AttributeTally& tally = tallies.emplace_back(AttributeTally{{}, total.first, total.second});
        for (std::size_t i = 0; i < Attribute::Count; ++i) {
            tally.values[i] = table.value(id, i);
        }
    }
    std::ranges::sort(tallies, [](const AttributeTally& a, const AttributeTally& b) {
        return std::tie(b.gpuNs, a.values) < std::tie(a.gpuNs, b.values);
    });
    return tallies;
}

KernelProfiles profileKernels(const LinkedTrace& linked, const SelectedEvents& selected) {
    const Trace& trace = linked.trace();
    const EventColumns& events = trace.events;
    std::vector<KernelRuns> byName(trace.strings.size());
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (events.kinds[i] == EventKind::Kernel && selected.chosen[i] && events.timed(i)) {
            KernelRuns& runs = byName[linked.nameIndex(i)];
            runs.durationsNs.push_back(events.durationsNs[i]);
            if (events.attributes[i] != AttributesId{}) {
                auto& [count, ns] = runs.launches[events.attributes[i]];
                ++count;
                ns = saturatingSum(ns, events.durationsNs[i]);
            }
        }
    }
    std::map<StringId, SampledTraffic> traffic = trafficOfKernels(linked, selected);
    KernelProfiles profiles;
    for (std::size_t name = 0; name < byName.size(); ++name) {
        if (!byName[name].durationsNs.empty()) {
            KernelProfile& profile = profiles[trace.strings.texts()[name]];
            profile = profileOf(byName[name].durationsNs);
            profile.launches = attributeTallies(trace.attributes, byName[name].launches);
            profile.traffic = traffic[static_cast<StringId>(name)];
        }
    }
    return profiles;
}

} // namespace solverscope
