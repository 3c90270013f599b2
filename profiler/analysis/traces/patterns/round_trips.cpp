#include "profiler/analysis/traces/patterns/patterns.hpp"

#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <deque>

namespace solverscope {
namespace {

/// Marks the copy calls that return only once the kernels before them have ended.
std::vector<bool> blockingCopies(const LinkedTrace& linked) {
    const EventColumns& events = linked.events();
    std::vector<bool> asynchronous;
    for (const std::string& name : linked.trace().strings.texts()) {
        asynchronous.push_back(!namesSynchronousCopy(name));
    }
    std::vector<bool> blocking(events.size());
    for (EventIndex i = 0; i < events.size(); ++i) {
        const EventIndex call = linked.owners()[i];
        if (linked.callClass(i) == Lifecycle::Memcpy) {
            blocking[i] = blocking[i] ||
                          (!linked.trace().coverage.copies && !asynchronous[linked.nameIndex(i)]);
        } else if (events.kinds[i] == EventKind::Copy && call != kNoCall) {
            const CopyDirection way = events.directions[i];
            const bool download = way == CopyDirection::DeviceToHost;
            blocking[call] = asynchronous[linked.nameIndex(call)]
                                 ? download && events.destinations[i] == MemoryKind::Pageable
                                 : download || way == CopyDirection::HostToDevice;
        }
    }
    return blocking;
}

/// Follows one process. Its threads are taken together, as one often launches what another awaits.
class TripFollower {
public:
    void call(EventIndex i, Lifecycle what, bool blockingCopy, bool chosen, RoundTrips& trips) {
        if (what == Lifecycle::Launch || what == Lifecycle::GraphLaunch) {
            m_launched = true;
        } else if (what == Lifecycle::Malloc || what == Lifecycle::Free) {
            if (!m_launched && !m_open.empty()) {
                m_open.back().charged = false;
            }
        } else if (m_launched && (blockingCopy || what == Lifecycle::StreamSync ||
                                  what == Lifecycle::DeviceSync || what == Lifecycle::EventSync)) {
            m_launched = false;
            m_open.push_back({.wait = i, .charged = chosen});
            if (chosen) {
                trips.waits.push_back(i);
            }
        }
    }

    void work(const EventColumns& events, EventIndex i, EventIndex launch, bool chosen,
              RoundTrips& trips) {
        const auto follows = [&] {
            return launch != kNoCall && !m_open.empty() && m_open.front().wait < launch;
        };
        if (follows() && m_busyUntilNs && *m_busyUntilNs < events.startsNs[i]) {
            m_open.front().stalledNs += events.startsNs[i] - *m_busyUntilNs;
        }
        m_busyUntilNs = std::max(m_busyUntilNs.value_or(events.endNs(i)), events.endNs(i));
        if (events.kinds[i] == EventKind::Kernel && follows()) {
            if (m_open.front().charged && chosen) {
                trips.stalledNs = saturatingSum(trips.stalledNs, m_open.front().stalledNs);
            }
            trips.resumes.push_back(i);
            while (follows()) {
                m_open.pop_front();
            }
        }
    }

private:
    struct OpenTrip {
        EventIndex wait = 0;
        bool charged = false;
        std::int64_t stalledNs = 0;
    };

    bool m_launched = false; ///< Since the last wait.
    std::optional<std::int64_t> m_busyUntilNs;
    std::deque<OpenTrip> m_open; ///< Waits whose next kernel has not started yet.
};

} // namespace

RoundTrips findRoundTrips(const LinkedTrace& linked, const SelectedEvents& selected) {
    const EventColumns& events = linked.events();
    const std::vector<bool> blocking = blockingCopies(linked);
    std::vector<TripFollower> processes(linked.trace().processes.size());
    RoundTrips trips;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (!events.timed(i)) {
            continue;
        }
        if (const auto what = linked.callClass(i)) {
            processes[linked.processIndex(i)].call(i, *what, blocking[i], selected.chosen[i],
                                                   trips);
        } else if (isDeviceWork(events.kinds[i])) {
            processes[linked.processIndex(i)].work(events, i, linked.owners()[i],
                                                   selected.chosen[i], trips);
        }
    }
    return trips;
}

} // namespace solverscope
