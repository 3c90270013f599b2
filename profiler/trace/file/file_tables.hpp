#pragma once

#include "profiler/trace/record/varint.hpp"
#include "profiler/trace/trace.hpp"

namespace solverscope {

void encodeTables(const Trace& trace, VarintWriter& out);

/// Throws DecodeError.
Trace decodeTables(VarintReader& in);

} // namespace solverscope
