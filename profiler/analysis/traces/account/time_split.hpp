#pragma once

#include "profiler/analysis/traces/selection.hpp"
#include "profiler/model/time_part.hpp"

namespace solverscope {

/// Gives each instant of the selection to what was running: kernels, or else copies and memsets, or
/// else a call that blocks the host. Those that run together share it. All other time is idle, and
/// as much of it as a blocking call took, right after that call, is the call's later idle time.
/// Empty if the GPU did nothing in the selection.
std::vector<TimePart> splitTime(const LinkedTrace& linked, const SelectedEvents& selected);

} // namespace solverscope
