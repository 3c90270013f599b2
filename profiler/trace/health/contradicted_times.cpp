#include "profiler/trace/health/contradicted_times.hpp"

#include "profiler/trace/record/api_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <queue>
#include <string_view>
#include <utility>

namespace solverscope {
namespace {

/// A sync this short may have waited for an idle stream or device, which the trace does not show.
constexpr std::int64_t kIdleSyncNs = 20'000;

class Contradictions {
public:
    void requireOrder(std::int64_t firstNs, std::int64_t secondNs, std::string_view what) {
        if (firstNs - kClockSkewNs > secondNs) {
            ++m_count;
            m_worst = std::max(
                m_worst, {static_cast<double>(firstNs) - static_cast<double>(secondNs), what});
        }
    }

    [[nodiscard]] DataLoss result() const {
        if (m_count == 0) {
            return {};
        }
        return {m_count,
                fmt::format("at worst, {} by {:.3f} ms", m_worst.second, m_worst.first / 1e6)};
    }

private:
    std::int64_t m_count = 0;
    std::pair<double, std::string_view> m_worst;
};

/// When the work that was launched so far ends, for each stream or each device of one process.
class WorkEnds {
public:
    void add(std::int64_t place) {
        if (m_endsNs.emplace(place, -kTimeLimitNs).second) {
            m_earliest.emplace(-kTimeLimitNs, place);
        }
    }

    void extend(std::int64_t place, std::int64_t endNs) {
        std::int64_t& knownNs = m_endsNs[place];
        knownNs = std::max(knownNs, endNs);
    }

    [[nodiscard]] std::int64_t endNs(std::int64_t place) const {
        const auto found = m_endsNs.find(place);
        return found == m_endsNs.end() ? -kTimeLimitNs : found->second;
    }

    /// The earliest time at which a sync on any of them can return.
    std::int64_t earliestEndNs() {
        while (!m_earliest.empty() && m_earliest.top().first != endNs(m_earliest.top().second)) {
            const std::int64_t place = m_earliest.top().second;
            m_earliest.pop();
            m_earliest.emplace(endNs(place), place);
        }
        return m_earliest.empty() ? -kTimeLimitNs : m_earliest.top().first;
    }

    [[nodiscard]] bool has(std::int64_t place) const { return m_endsNs.contains(place); }

private:
    using End = std::pair<std::int64_t, std::int64_t>;

    std::map<std::int64_t, std::int64_t> m_endsNs;
    std::priority_queue<End, std::vector<End>, std::greater<>> m_earliest; ///< May be out of date.
};

struct ProcessWorkEnds {
    WorkEnds devices;
    WorkEnds tracks;
    WorkEnds streams; ///< By id, and without graphs, whose branches run on other streams.
};

bool hasTimedLaunch(const EventColumns& events, const CallLinks& links, EventIndex i) {
    return isDeviceWork(events.kinds[i]) && events.timed(i) && links.owners[i] != kNoCall &&
           events.timed(links.owners[i]);
}

void checkLaunches(const Trace& trace, const CallLinks& links, Contradictions& found) {
    const EventColumns& events = trace.events;
    std::vector<bool> synchronous;
    for (const std::string& name : trace.strings.texts()) {
        synchronous.push_back(namesSynchronousCopy(name));
    }
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (!hasTimedLaunch(events, links, i)) {
            continue;
        }
        const EventIndex call = links.owners[i];
        found.requireOrder(events.startsNs[call], events.startsNs[i], "work precedes its launch");
        if (events.directions[i] == CopyDirection::DeviceToHost &&
            synchronous[static_cast<std::size_t>(events.names[call])]) {
            found.requireOrder(events.endNs(i), events.endNs(call),
                               "a copy outlasts the call that waits for it");
        }
    }
}

class SyncCheck {
public:
    SyncCheck(const Trace& trace, const CallLinks& links, const AwaitedStreams& awaited)
        : m_trace(trace), m_links(links), m_awaited(awaited), m_processes(trace.processes.size()),
          m_hasLaunched(trace.tracks.size()) {
        std::vector<bool> working(trace.tracks.size());
        for (EventIndex i = 0; i < trace.events.size(); ++i) {
            if (isDeviceWork(trace.events.kinds[i]) && !working[trackOf(i)]) {
                working[trackOf(i)] = true;
                endsOf(i).devices.add(trace.tracks[trackOf(i)].device);
                endsOf(i).tracks.add(static_cast<std::int64_t>(trackOf(i)));
            }
        }
    }

    void launched(EventIndex work) {
        const Track& stream = m_trace.tracks[trackOf(work)];
        const std::int64_t endNs = m_trace.events.endNs(work);
        const EventIndex call = m_links.owners[work];
        ProcessWorkEnds& ends = endsOf(work);
        ends.devices.extend(stream.device, endNs);
        ends.tracks.extend(static_cast<std::int64_t>(trackOf(work)), endNs);
        if (!m_awaited.empty() && m_links.classes[call] != Lifecycle::GraphLaunch) {
            ends.streams.extend(stream.id, endNs);
        }
        m_hasLaunched[trackOf(call)] = true;
    }

    /// Until when the sync must have waited, as far as the trace can tell.
    std::int64_t awaitedEndNs(EventIndex sync) {
        ProcessWorkEnds& ends = endsOf(sync);
        const bool waited = m_trace.events.durationsNs[sync] > kIdleSyncNs;
        if (m_links.classes[sync] == Lifecycle::DeviceSync) {
            // A thread that never chose a device waits for device 0.
            return waited || ends.devices.has(0) ? ends.devices.earliestEndNs() : -kTimeLimitNs;
        }
        if (const auto stream = m_awaited.find(correlationKey(m_trace, sync));
            stream != m_awaited.end()) {
            return ends.streams.endNs(stream->second);
        }
        return waited && m_hasLaunched[trackOf(sync)] ? ends.tracks.earliestEndNs() : -kTimeLimitNs;
    }

private:
    [[nodiscard]] std::size_t trackOf(EventIndex i) const {
        return static_cast<std::size_t>(m_trace.events.tracks[i]);
    }
    ProcessWorkEnds& endsOf(EventIndex i) {
        return m_processes[static_cast<std::size_t>(m_trace.eventProcess(i))];
    }

    const Trace& m_trace;
    const CallLinks& m_links;
    const AwaitedStreams& m_awaited;
    std::vector<ProcessWorkEnds> m_processes;
    std::vector<bool> m_hasLaunched; ///< By thread.
};

template <class Test, class Time>
std::vector<EventIndex> eventsInOrderOf(const EventColumns& events, const Test& test,
                                        const Time& timeNs) {
    std::vector<EventIndex> chosen;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (test(i)) {
            chosen.push_back(i);
        }
    }
    if (!std::ranges::is_sorted(chosen, {}, timeNs)) {
        std::ranges::stable_sort(chosen, {}, timeNs);
    }
    return chosen;
}

void checkSyncs(const Trace& trace, const CallLinks& links, const AwaitedStreams& awaited,
                Contradictions& found) {
    const EventColumns& events = trace.events;
    const auto isSync = [&](EventIndex i) {
        const auto what = links.countedAs(i);
        return (what == Lifecycle::DeviceSync || what == Lifecycle::StreamSync) &&
               events.timed(i) && events.failed[i] == 0;
    };
    const auto syncs =
        eventsInOrderOf(events, isSync, [&](EventIndex i) { return events.startsNs[i]; });
    if (syncs.empty()) {
        return;
    }
    const auto launchedNs = [&](EventIndex i) { return events.endNs(links.owners[i]); };
    const auto work = eventsInOrderOf(
        events, [&](EventIndex i) { return hasTimedLaunch(events, links, i); }, launchedNs);
    SyncCheck check(trace, links, awaited);
    auto next = work.begin();
    for (const EventIndex sync : syncs) {
        for (; next != work.end() && launchedNs(*next) <= events.startsNs[sync]; ++next) {
            check.launched(*next);
        }
        found.requireOrder(check.awaitedEndNs(sync), events.endNs(sync),
                           "work outlasts the sync that waits for it");
    }
}

} // namespace

DataLoss contradictedTimes(const Trace& trace, const CallLinks& links,
                           const AwaitedStreams& awaited) {
    Contradictions found;
    checkLaunches(trace, links, found);
    checkSyncs(trace, links, awaited, found);
    return found.result();
}

} // namespace solverscope
