#pragma once

#include "profiler/trace/calls/calls.hpp"

#include <unordered_map>

namespace solverscope {

/// The device's clock and the host's may be this far apart in a healthy trace.
inline constexpr std::int64_t kClockSkewNs = 100'000;

/// The stream that each stream sync waited for, where the source says so.
using AwaitedStreams = std::unordered_map<CorrelationKey, std::int64_t>;

/// Counts the work that starts before the call that launched it, and the calls that return before
/// the work that they waited for has ended. The events may be in any order.
DataLoss contradictedTimes(const Trace& trace, const CallLinks& links,
                           const AwaitedStreams& awaited = {});

} // namespace solverscope
