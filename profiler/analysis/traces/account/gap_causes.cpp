#include "profiler/analysis/traces/account/gap_causes.hpp"

#include "profiler/trace/saturating.hpp"

#include <algorithm>

namespace solverscope {
namespace {

/// A shorter pause between two calls is what a framework needs to prepare a launch.
constexpr std::int64_t kShortestHostWorkNs = 500'000;

/// Work takes up to this long to reach an idle GPU after its launch.
constexpr std::int64_t kLaunchLatencyNs = 20'000;

/// A GPU needs a few microseconds between two kernels, and never this long.
constexpr std::int64_t kShortestLateStartNs = 200'000;

std::int64_t lengthOf(TimeWindow window) {
    return spanNs(window.startNs, window.endNs);
}

TimeWindow commonPart(TimeWindow a, TimeWindow b) {
    return {std::max(a.startNs, b.startNs), std::min(a.endNs, b.endNs)};
}

} // namespace

EventIndex GapDivider::launchOf(EventIndex work) const {
    const EventIndex call = work == kNoCall ? kNoCall : m_linked.owners()[work];
    return call != kNoCall && m_events.timed(call) ? call : kNoCall;
}

const std::vector<GapPart>& GapDivider::divide(TimeWindow gap, EventIndex before,
                                               EventIndex after) {
    m_parts.clear();
    m_workFollows = after != kNoCall;
    if (before != kNoCall && m_events.kinds[before] == EventKind::Kernel) {
        m_resuming = false;
    }
    const EventIndex earlier = launchOf(before);
    const EventIndex launch = after == kNoCall ? earlier : launchOf(after);
    if (launch == kNoCall) {
        m_parts.push_back(
            {lengthOf(gap), LossCause::Unknown, 0, after == kNoCall ? before : after});
        return m_parts;
    }
    const std::int64_t launchedNs =
        after == kNoCall ? gap.endNs : std::clamp(m_events.endNs(launch), gap.startNs, gap.endNs);
    const TrackId thread = m_events.tracks[launch];
    const bool handedOver = earlier != kNoCall && m_events.tracks[earlier] != thread &&
                            m_linked.processIndex(earlier) == m_linked.processIndex(launch);
    followThread(thread, {gap.startNs, launchedNs},
                 handedOver ? std::optional(m_events.tracks[earlier]) : std::nullopt);

    std::int64_t queuedNs = spanNs(launchedNs, gap.endNs);
    if (launchedNs > gap.startNs && queuedNs > 0) {
        const std::int64_t latencyNs = std::min(queuedNs, kLaunchLatencyNs);
        addLaunchTime(latencyNs, launch);
        queuedNs -= latencyNs;
    }
    if (queuedNs > 0) {
        const bool otherStream = before != kNoCall &&
                                 m_events.tracks[before] != m_events.tracks[after] &&
                                 launchedNs == gap.startNs && m_events.graphs[after] == 0;
        const LossCause cause = otherStream                       ? LossCause::StreamWaits
                                : queuedNs < kShortestLateStartNs ? LossCause::DeviceDelay
                                                                  : LossCause::LateStarts;
        m_parts.push_back({queuedNs, cause, m_contexts.ofCall(launch), after});
    }
    return m_parts;
}

void GapDivider::followThread(TrackId thread, TimeWindow window, std::optional<TrackId> other) {
    if (lengthOf(window) == 0) {
        return;
    }
    const std::vector<ThreadCall>& calls = m_calls[static_cast<std::size_t>(thread)];
    auto next = std::ranges::partition_point(calls, [&](const ThreadCall& call) {
        return m_events.endNs(call.event) <= window.startNs;
    });
    for (;; ++next) {
        const bool last = next == calls.end();
        const TimeWindow pause{next == calls.begin() ? -kTimeLimitNs
                                                     : m_events.endNs((next - 1)->event),
                               last ? window.endNs : m_events.startsNs[next->event]};
        const TimeWindow inside = commonPart(pause, window);
        if (lengthOf(inside) > 0 &&
            (last || !m_workFollows || lengthOf(pause) >= kShortestHostWorkNs)) {
            addHostWork(thread, inside, last ? kNoCall : next->event, other);
        } else if (lengthOf(inside) > 0 && next->cause == LossCause::Launches) {
            addLaunchTime(lengthOf(inside), next->event);
        } else if (lengthOf(inside) > 0) {
            m_parts.push_back(
                {lengthOf(inside), next->cause, m_contexts.ofCall(next->event), next->event});
        }
        if (pause.endNs >= window.endNs) {
            return;
        }
        addCall(*next, window);
    }
}

void GapDivider::addCall(const ThreadCall& call, TimeWindow window) {
    const std::int64_t startNs = m_events.startsNs[call.event];
    const std::int64_t ns = lengthOf(commonPart({startNs, m_events.endNs(call.event)}, window));
    if (call.cause == LossCause::Launches) {
        addLaunchTime(ns, call.event);
        return;
    }
    m_parts.push_back({ns, call.cause, m_contexts.ofCall(call.event), call.event});
    const std::int64_t waitedNs = spanNs(startNs, window.startNs);
    if (blocksHost(call.cause) || (call.cause == LossCause::Allocation && waitedNs > 0)) {
        // Of a copy and the wait after it, the one that waited longer stands for both.
        if (!m_resuming || waitedNs >= m_leadNs) {
            m_blocker = call;
        }
        m_resuming = true;
        m_leadNs = std::max(m_leadNs, waitedNs);
    }
}

/// Without the last blocking call, the host would have made these launches while it was blocked.
void GapDivider::addLaunchTime(std::int64_t ns, EventIndex call) {
    const std::int64_t blockedNs = m_resuming ? ns : std::min(ns, m_leadNs);
    m_leadNs -= std::min(ns, m_leadNs);
    if (blockedNs > 0) {
        m_parts.push_back(
            {blockedNs, m_blocker.cause, m_contexts.ofCall(m_blocker.event), m_blocker.event});
    }
    if (ns > blockedNs) {
        m_parts.push_back({ns - blockedNs, LossCause::Launches, m_contexts.ofCall(call), call});
    }
}

/// While the thread is in nothing that has a name, it may be waiting for the `other` one.
void GapDivider::addHostWork(TrackId thread, TimeWindow window, EventIndex nextCall,
                             std::optional<TrackId> other) {
    const auto& stretches = m_contexts.stretchesOf(thread);
    auto stretch =
        std::ranges::upper_bound(stretches, window.startNs, {}, &HostContexts::Stretch::startNs) -
        1;
    for (; stretch != stretches.end() && stretch->startNs < window.endNs; ++stretch) {
        const std::int64_t endNs =
            stretch + 1 == stretches.end() ? window.endNs : (stretch + 1)->startNs;
        const TimeWindow part = commonPart({stretch->startNs, endNs}, window);
        if (other && !m_contexts.namesAPlace(stretch->context)) {
            followThread(*other, part, std::nullopt);
        } else {
            const bool loading = m_contexts.nodes()[stretch->context].loadsData;
            m_parts.push_back({lengthOf(part),
                               loading ? LossCause::DataLoader : LossCause::HostWork,
                               stretch->context, nextCall});
            m_leadNs -= std::min(lengthOf(part), m_leadNs);
            m_resuming = false;
        }
    }
}

} // namespace solverscope
