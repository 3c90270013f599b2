#pragma once

// Correlation ids repeat across processes, so a merged file has several calls for one id.

#include "profiler/trace/formats/assembly/launch_evidence.hpp"

#include <vector>

namespace solverscope {

/// Finds the call of each event on a stream, whatever the order of the events. The event gets that
/// call's id, and the result has its process, or kUnknownOwner. Work whose call the evidence does
/// not settle goes to the earliest that fits, and is counted as a loss.
std::vector<ProcessId> findWorkOwners(Trace& trace, const std::vector<DistinctCall>& calls,
                                      LaunchEvidence& evidence);

} // namespace solverscope
