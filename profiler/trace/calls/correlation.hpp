#pragma once

#include "profiler/trace/trace.hpp"

#include <algorithm>
#include <vector>

namespace solverscope {

/// The process and the correlation id together, since the id alone repeats across processes.
enum class CorrelationKey : std::uint64_t {};
inline constexpr CorrelationKey kNoCorrelation{0};

inline CorrelationKey correlationKey(ProcessId process, std::uint32_t id) {
    return id == 0 ? kNoCorrelation
                   : CorrelationKey{static_cast<std::uint64_t>(process) << 32 | id};
}

inline CorrelationKey correlationKey(const Trace& trace, std::size_t event) {
    return correlationKey(trace.eventProcess(event), trace.events.correlations[event]);
}

struct KeyedCall {
    CorrelationKey key;
    EventIndex call;
};

/// The first position whose key is not below `key`. Work mostly runs in the order of its launches,
/// so the search widens from the previous answer.
inline std::size_t findKeyNear(const std::vector<KeyedCall>& calls, CorrelationKey key,
                               std::size_t near) {
    std::size_t low = near;
    std::size_t high = near;
    for (std::size_t step = 1; low > 0 && calls[low - 1].key >= key; step *= 4) {
        low -= std::min(step, low);
    }
    for (std::size_t step = 1; high < calls.size() && calls[high].key < key; step *= 4) {
        high = std::min(high + step, calls.size());
    }
    const KeyedCall* found = std::partition_point(calls.data() + low, calls.data() + high,
                                                  [&](const KeyedCall& c) { return c.key < key; });
    return static_cast<std::size_t>(found - calls.data());
}

} // namespace solverscope
