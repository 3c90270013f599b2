#pragma once

#include "profiler/trace/trace.hpp"

namespace solverscope {

/// PyTorch's releases file `ProfilerStep#N` under different categories. This makes each step a
/// range, once. The events are in order of their start.
void makeStepsRanges(Trace& trace);

} // namespace solverscope
