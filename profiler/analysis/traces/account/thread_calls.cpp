#include "profiler/analysis/traces/account/thread_calls.hpp"

#include "profiler/trace/record/api_names.hpp"

namespace solverscope {
namespace {

/// A launch takes this long only if it loads its kernel first, or starts a large graph.
constexpr std::int64_t kSlowLaunchNs = 1'000'000;
constexpr std::int64_t kSlowCallNs = 100'000;

/// What is known of a call from the work that it started.
std::vector<std::optional<LossCause>> causesByWork(const LinkedTrace& linked) {
    const EventColumns& events = linked.events();
    std::vector<std::optional<LossCause>> causes(events.size());
    for (EventIndex i = 0; i < events.size(); ++i) {
        const EventIndex call = linked.owners()[i];
        if (!isDeviceWork(events.kinds[i]) || call == kNoCall) {
            continue;
        }
        const auto copy = linked.callClass(call) == Lifecycle::GraphLaunch ? std::nullopt
                                                                           : causeOfCopy(events, i);
        const bool download = events.directions[i] == CopyDirection::DeviceToHost;
        causes[call] = !copy                               ? LossCause::Launches
                       : copy == LossCause::PageableCopies ? *copy
                       : copy == LossCause::TinyCopies ? (download ? LossCause::RoundTrips : *copy)
                       : namesSynchronousCopy(linked.trace().eventName(call))
                           ? LossCause::RoundTrips
                           : LossCause::Launches;
    }
    return causes;
}

std::optional<LossCause> causeOfCall(const LinkedTrace& linked, EventIndex i,
                                     std::optional<LossCause> byWork) {
    using enum Lifecycle;
    const std::int64_t ns = linked.events().durationsNs[i];
    const std::optional<Lifecycle> what = linked.callClass(i);
    if (what == Malloc || what == Free) {
        return LossCause::Allocation;
    }
    if (what == StreamSync || what == EventSync || what == DeviceSync) {
        return what == DeviceSync ? LossCause::DeviceSyncs : LossCause::RoundTrips;
    }
    if (!what && !byWork) {
        return ns >= kSlowCallNs ? std::optional(LossCause::SlowCalls) : std::nullopt;
    }
    const LossCause cause = byWork.value_or(LossCause::Launches);
    return cause == LossCause::Launches && ns >= kSlowLaunchNs ? LossCause::SlowCalls : cause;
}

/// Growing step by step would need the memory twice.
std::vector<std::vector<ThreadCall>> roomForCalls(const LinkedTrace& linked) {
    std::vector<std::size_t> counts(linked.trace().tracks.size());
    for (EventIndex i = 0; i < linked.events().size(); ++i) {
        counts[static_cast<std::size_t>(linked.events().tracks[i])] +=
            linked.owners()[i] == i ? 1 : 0;
    }
    std::vector<std::vector<ThreadCall>> threads(counts.size());
    for (std::size_t track = 0; track < counts.size(); ++track) {
        threads[track].reserve(counts[track]);
    }
    return threads;
}

} // namespace

std::vector<std::vector<ThreadCall>> callsOfThreads(const LinkedTrace& linked,
                                                    const SelectedEvents& selected,
                                                    const HandleLifetimes& handles) {
    const EventColumns& events = linked.events();
    const std::vector<std::optional<LossCause>> byWork = causesByWork(linked);
    std::vector<bool> createsObject(events.size());
    std::vector<bool> ofHandle(events.size());
    for (const EventIndex i : eventsNamed(linked, selected, kObjectCreations)) {
        createsObject[i] = true;
    }
    for (const auto* part : {&handles.events, &handles.calls}) {
        for (const EventIndex i : *part) {
            ofHandle[i] = true;
        }
    }
    std::vector<std::vector<ThreadCall>> threads = roomForCalls(linked);
    for (EventIndex i = 0; i < events.size(); ++i) {
        std::optional<LossCause> cause;
        if (ofHandle[i] || createsObject[i]) {
            cause = ofHandle[i] ? LossCause::Handles : LossCause::Objects;
        }
        if (!cause && linked.owners()[i] == i) {
            cause = causeOfCall(linked, i, byWork[i]);
        }
        std::vector<ThreadCall>& calls = threads[static_cast<std::size_t>(events.tracks[i])];
        if (!cause || !events.timed(i) ||
            (!calls.empty() && events.startsNs[i] < events.endNs(calls.back().event))) {
            continue;
        }
        // A framework finishes a blocking copy with a wait, which is part of that copy.
        if (linked.callClass(i) == Lifecycle::StreamSync && !calls.empty() &&
            linked.callClass(calls.back().event) == Lifecycle::Memcpy &&
            blocksHost(calls.back().cause)) {
            cause = calls.back().cause;
        }
        calls.push_back({i, *cause});
    }
    return threads;
}

} // namespace solverscope
