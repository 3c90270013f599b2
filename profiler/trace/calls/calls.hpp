#pragma once

#include "profiler/trace/calls/call_classes.hpp"
#include "profiler/trace/calls/correlation.hpp"

#include <limits>
#include <vector>

namespace solverscope {

/// A record of a lifecycle call. One call by the program may leave several: that of the runtime
/// and those of the driver under it.
struct CallRecord {
    CorrelationKey key;
    EventIndex event;
    EventIndex outermost; ///< The record that stands for the whole call.
    Lifecycle what;

    [[nodiscard]] bool counted() const { return event == outermost; }
};

/// All records of lifecycle calls, ordered by key. A record is part of another call if it shares
/// its key, or lies strictly inside it on the same thread.
std::vector<CallRecord> lifecycleCalls(const Trace& trace, const CallClasses& classes);

inline constexpr EventIndex kNoCall = std::numeric_limits<EventIndex>::max();

struct CallLinks {
    CallClasses classes;
    /// For each event, the host call that it belongs to, or kNoCall. A call owns itself, the
    /// lifecycle records under it, and the device work and the blocks that share its key.
    std::vector<EventIndex> owners;

    /// What the event counts as, if it stands for a lifecycle call.
    [[nodiscard]] std::optional<Lifecycle> countedAs(EventIndex i) const {
        return owners[i] == i ? classes[i] : std::nullopt;
    }
};

CallLinks linkCalls(const Trace& trace);

} // namespace solverscope
