#include "profiler/analysis/traces/account/steady_state.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace solverscope {

TimeWindow steadyState(const LinkedTrace& linked, const SelectedEvents& selected) {
    constexpr std::int64_t kFewestRepeats = 10;
    constexpr TimeWindow kAlways{-kTimeLimitNs, std::numeric_limits<std::int64_t>::max()};
    // Only our own captures name their program. Other tools usually start after the warm-up.
    const auto& metadata = linked.trace().metadata;
    if (!selected.whole() || !metadata.contains("program") || metadata.contains("window")) {
        return kAlways;
    }
    struct Runs {
        std::int64_t count = 0;
        std::int64_t kernelsBefore = 0;
        TimeWindow ends; ///< Of its first run and of its last.
    };
    const EventColumns& events = linked.events();
    std::map<std::pair<std::size_t, StringId>, Runs> kernels;
    std::int64_t total = 0;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (events.kinds[i] == EventKind::Kernel && events.timed(i)) {
            Runs& runs = kernels
                             .try_emplace({linked.processIndex(i), events.names[i]},
                                          Runs{0, total++, {events.endNs(i)}})
                             .first->second;
            ++runs.count;
            runs.ends.endNs = events.endNs(i);
        }
    }
    std::optional<TimeWindow> steady;
    for (const auto& [key, runs] : kernels) {
        if (runs.count >= kFewestRepeats) {
            steady = steady.value_or(TimeWindow{-kTimeLimitNs, -kTimeLimitNs});
            // A kernel that first runs late belongs to a later phase, and not to the warm-up.
            if (runs.kernelsBefore <= total / 4) {
                steady->startNs = std::max(steady->startNs, runs.ends.startNs);
            }
            steady->endNs = std::max(steady->endNs, runs.ends.endNs);
        }
    }
    return steady.value_or(kAlways);
}

} // namespace solverscope
