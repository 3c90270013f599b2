#include "profiler/analysis/traces/linked_trace.hpp"

#include "profiler/trace/health/health.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <utility>

namespace solverscope {

LinkedTrace::LinkedTrace(const Trace& trace)
    : m_trace(&trace), m_links(linkCalls(trace)), m_health(assessHealth(trace, m_links)) {
    std::int64_t previousNs = -kTimeLimitNs;
    for (std::size_t i = 0; i < events().size(); ++i) {
        const std::int64_t startNs = events().startsNs[i];
        if (events().timed(i) && startNs < std::exchange(previousNs, startNs)) {
            throw Error(fmt::format("event {} starts before its predecessor; sort the trace's "
                                    "events by their start",
                                    i));
        }
    }
}

} // namespace solverscope
