#pragma once

#include "profiler/trace/trace.hpp"

#include <cstdint>
#include <vector>

namespace solverscope {

/// Where events go in a Chrome trace. Perfetto drops a span that overlaps another of its thread
/// without nesting, so a track takes as many threads as it needs to nest.
struct ChromeLayout {
    struct Thread {
        std::int64_t tid = 0; ///< Positive and unique; the real tid if that is both.
        std::size_t track = 0;
        std::size_t lane = 0; ///< 0 for a track's first thread.
    };

    std::vector<std::int64_t> pids;      ///< By process, and chosen like the tids.
    std::vector<Thread> threads;         ///< The first are those of lane 0, by track.
    std::vector<std::uint32_t> threadOf; ///< By event.
    std::vector<EventIndex> order;       ///< By start, and the longer first.
};

ChromeLayout layOutForChrome(const Trace& trace);

} // namespace solverscope
