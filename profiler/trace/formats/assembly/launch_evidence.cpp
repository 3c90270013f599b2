#include "profiler/trace/formats/assembly/launch_evidence.hpp"

#include "profiler/trace/health/contradicted_times.hpp"

#include <algorithm>

namespace solverscope {

LaunchEvidence::LaunchEvidence(const Trace& trace, const std::vector<DistinctCall>& calls,
                               std::vector<LaunchFlow> flows, std::vector<std::size_t> devices)
    : m_trace(trace), m_flows(std::move(flows)), m_devices(std::move(devices)),
      m_streamUsers(trace.tracks.size()), m_deviceUsers(trace.tracks.size()) {
    const EventColumns& events = trace.events;
    for (const DistinctCall& call : calls) {
        const EventIndex i = call.event;
        if (call.what == Lifecycle::DeviceSync && events.timed(i)) {
            m_deviceSyncs.emplace_back(TrackTime(events.tracks[i], events.startsNs[i]),
                                       events.endNs(i));
        }
    }
    std::ranges::sort(m_deviceSyncs);
    std::ranges::sort(m_flows);
}

bool LaunchEvidence::hasFlow(EventIndex work, const DistinctCall& call) const {
    const EventColumns& events = m_trace.events;
    const TrackTime start(events.tracks[work], events.startsNs[work]);
    const TrackId thread = events.tracks[call.event];
    const auto flow =
        std::ranges::lower_bound(m_flows, LaunchFlow{start, {thread, events.startsNs[call.event]}});
    return flow != m_flows.end() && *flow <= LaunchFlow{start, {thread, events.endNs(call.event)}};
}

int LaunchEvidence::kindMatch(EventIndex work, const DistinctCall& call) const {
    const EventKind kind = m_trace.events.kinds[work];
    if (!call.what) {
        return m_trace.eventName(call.event).starts_with("cu") ? 1 : 2;
    }
    const Lifecycle own = kind == EventKind::Kernel       ? Lifecycle::Launch
                          : kind == EventKind::Copy       ? Lifecycle::Memcpy
                          : kind == EventKind::Memset     ? Lifecycle::Memset
                          : kind == EventKind::Allocation ? Lifecycle::Malloc
                                                          : Lifecycle::Free;
    return call.what == Lifecycle::GraphLaunch ||
                   (call.what == own && m_trace.events.graphs[work] == 0)
               ? 2
               : 0;
}

bool LaunchEvidence::timesAllow(EventIndex work, const DistinctCall& call,
                                std::int64_t slackNs) const {
    const EventColumns& events = m_trace.events;
    if (!events.timed(work) || !events.timed(call.event)) {
        return true;
    }
    const std::int64_t startNs = events.startsNs[work];
    if (startNs + slackNs < events.startsNs[call.event]) {
        return false;
    }
    const TrackTime launched(events.tracks[call.event], events.endNs(call.event));
    const auto sync = std::ranges::lower_bound(m_deviceSyncs, std::pair(launched, -kTimeLimitNs));
    return sync == m_deviceSyncs.end() || sync->first.first != launched.first ||
           startNs - kClockSkewNs <= sync->second;
}

std::optional<ProcessId> LaunchEvidence::soleUser(EventIndex work) const {
    const Users& stream = m_streamUsers[trackOf(work)];
    const Users& users = stream.first ? stream : m_deviceUsers[m_devices[trackOf(work)]];
    return users.several ? std::nullopt : users.first;
}

void LaunchEvidence::noteUser(EventIndex work, ProcessId process) {
    for (Users* users : {&m_streamUsers[trackOf(work)], &m_deviceUsers[m_devices[trackOf(work)]]}) {
        users->first = users->first.value_or(process);
        users->several = users->several || users->first != process;
    }
}

} // namespace solverscope
