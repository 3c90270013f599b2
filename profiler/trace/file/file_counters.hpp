#pragma once

#include "profiler/trace/trace.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

/// The contents of the sections that hold the sampled counters.
std::vector<std::string> encodeCounterBlocks(const std::vector<CounterSeries>& counters);

/// Appends one block's samples to the trace. Throws DecodeError.
void decodeCounterBlock(std::string_view block, Trace& trace);

} // namespace solverscope
