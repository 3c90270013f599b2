#pragma once

#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/trace.hpp"

#include <optional>
#include <vector>

namespace solverscope {

/// The records that share a correlation id and overlap on one thread.
struct DistinctCall {
    std::uint32_t fileId;          ///< The correlation id as the file has it.
    EventIndex event;              ///< The first record.
    std::optional<Lifecycle> what; ///< By the name of any record.
};

struct DistinctCalls {
    std::vector<DistinctCall> calls; ///< By fileId, and then by start.
    bool renumbered = false;
};

/// Processes of several machines or containers may have one pid, and then repeat its ids. Each such
/// call after the first gets a new id, so that it counts as a call of its own.
DistinctCalls separateCalls(Trace& trace);

} // namespace solverscope
