#pragma once

// Cuts a trace down to time windows, of which each process has its own. It keeps the events that
// start inside one, the device work of those calls whenever it ran, and the release of their
// blocks. If no window ever opens, it keeps everything and flags the trace.

#include "profiler/trace/trace.hpp"

#include <string_view>

namespace solverscope {

/// The windows are the occurrences of an NVTX range. What another thread does inside a range of its
/// own does not stay.
void keepInsideRange(Trace& trace, std::string_view name);

/// A window lasts from cudaProfilerStart to cudaProfilerStop, or to the end.
void keepWhileProfiling(Trace& trace);

} // namespace solverscope
