#include "profiler/analysis/traces/ranks/rank_summary.hpp"

#include "profiler/analysis/traces/kernels/kernel_names.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <ranges>

namespace solverscope {
namespace {

std::optional<std::int64_t> metadataNumber(const Trace& trace, const std::string& key) {
    const auto entry = trace.metadata.find(key);
    const std::string_view text =
        entry == trace.metadata.end() ? std::string_view() : entry->second;
    std::int64_t number = -1;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number >= 0 ? std::optional(number) : std::nullopt;
}

/// Every rank launches its collectives in the same order, but streams may run them in another. One
/// whose launch was not recorded is taken to precede those that start after it.
std::vector<EventIndex> inOrderOfLaunch(const LinkedTrace& linked,
                                        std::vector<EventIndex> kernels) {
    const std::vector<std::int64_t>& startsNs = linked.events().startsNs;
    std::map<EventIndex, std::int64_t> launchesNs;
    std::int64_t earliestNs = kTimeLimitNs;
    for (const EventIndex i : std::views::reverse(kernels)) {
        const EventIndex call = linked.owners()[i];
        launchesNs[i] = call == kNoCall ? std::min(startsNs[i], earliestNs) : startsNs[call];
        earliestNs = std::min(earliestNs, launchesNs[i]);
    }
    std::ranges::stable_sort(kernels, {}, [&](EventIndex i) { return launchesNs[i]; });
    return kernels;
}

} // namespace

std::vector<RankSummary> summariseRanks(const LinkedTrace& linked, const SelectedEvents& selected,
                                        const std::string& label) {
    const Trace& trace = linked.trace();
    const EventColumns& events = trace.events;
    const std::vector<bool> collective = collectiveNames(trace);
    std::map<std::pair<std::int64_t, ProcessId>, std::vector<EventIndex>> processes;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (events.kinds[i] == EventKind::Kernel && events.timed(i) && selected.chosen[i]) {
            auto& collectives =
                processes[{trace.processes[linked.processIndex(i)].pid, trace.eventProcess(i)}];
            if (collective[linked.nameIndex(i)]) {
                collectives.push_back(i);
            }
        }
    }
    const auto times = deviceTimesByProcess(linked, selected);
    std::vector<RankSummary> ranks;
    for (const auto& [key, collectives] : processes) {
        const auto [pid, process] = key;
        const bool alone = processes.size() == 1;
        const auto numbered = metadataNumber(trace, fmt::format("{}_of_{}", kRankKey, pid));
        RankSummary& rank = ranks.emplace_back(
            RankSummary{.label = alone ? label : fmt::format("{}, pid {}", label, pid),
                        .rank = numbered || !alone ? numbered : metadataNumber(trace, kRankKey),
                        .ranksInJob = metadataNumber(trace, kRankCountKey).value_or(0),
                        .elapsedNs = selected.elapsedNs(),
                        .time = std::ranges::max(times.at(process), {}, &DeviceTime::busyNs),
                        .problems = linked.health().problems});
        for (const EventIndex i : inOrderOfLaunch(linked, collectives)) {
            rank.collectives[kernelBaseName(trace.eventName(i))].push_back(
                {events.startsNs[i], events.endNs(i)});
        }
    }
    return ranks;
}

} // namespace solverscope
