#pragma once

#include "profiler/trace/record/varint.hpp"
#include "profiler/trace/trace.hpp"

namespace solverscope {

/// Everything in a trace apart from its events.
void encodeTables(const Trace& trace, VarintWriter& out);

/// Throws DecodeError.
Trace decodeTables(VarintReader& in);

} // namespace solverscope
