#include "profiler/trace/formats/chrome/chrome_layout.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>
#include <tuple>

namespace solverscope {
namespace {

/// Further spans share the last lane, so that the search for a free lane stays short.
constexpr std::size_t kMaxChromeLanes = 256;

class ChromeIds {
public:
    /// `wanted` if it is usable and free.
    std::int64_t take(std::int64_t wanted) {
        if (wanted > 0 && wanted < std::numeric_limits<std::int32_t>::max() &&
            m_taken.insert(wanted).second) {
            return wanted;
        }
        while (!m_taken.insert(m_next).second) {
            ++m_next;
        }
        return m_next;
    }

private:
    std::set<std::int64_t> m_taken;
    std::int64_t m_next = 1;
};

struct ChromeLane {
    std::uint32_t thread = 0;
    std::vector<std::int64_t> openEndsNs;

    bool accept(std::int64_t startNs, std::int64_t endNs) {
        while (!openEndsNs.empty() && openEndsNs.back() <= startNs) {
            openEndsNs.pop_back();
        }
        const bool nests = openEndsNs.empty() || endNs <= openEndsNs.back();
        if (nests) {
            openEndsNs.push_back(endNs);
        }
        return nests;
    }
};

} // namespace

ChromeLayout layOutForChrome(const Trace& trace) {
    const EventColumns& events = trace.events;
    ChromeLayout layout;
    ChromeIds pids;
    for (const TracedProcess& process : trace.processes) {
        layout.pids.push_back(pids.take(process.pid));
    }
    ChromeIds tids;
    std::vector<std::vector<ChromeLane>> lanes(trace.tracks.size());
    const auto addLane = [&](std::size_t track) {
        layout.threads.push_back({tids.take(trace.tracks[track].id), track, lanes[track].size()});
        lanes[track].push_back({static_cast<std::uint32_t>(layout.threads.size() - 1)});
    };
    for (std::size_t track = 0; track < lanes.size(); ++track) {
        addLane(track);
    }

    layout.order.resize(events.size());
    std::iota(layout.order.begin(), layout.order.end(), 0);
    std::ranges::sort(layout.order, {}, [&](EventIndex i) {
        return std::tuple(events.startsNs[i], -events.durationsNs[i], i);
    });
    layout.threadOf.resize(events.size());
    for (const EventIndex i : layout.order) {
        const auto track = static_cast<std::size_t>(events.tracks[i]);
        std::size_t lane = 0;
        while (events.timed(i) && !lanes[track][lane].accept(events.startsNs[i], events.endNs(i)) &&
               lane + 1 < kMaxChromeLanes) {
            if (++lane == lanes[track].size()) {
                addLane(track);
            }
        }
        layout.threadOf[i] = lanes[track][lane].thread;
    }
    return layout;
}

} // namespace solverscope
