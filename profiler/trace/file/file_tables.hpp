#pragma once

#include "profiler/trace/record/varint.hpp"
#include "profiler/trace/trace.hpp"

namespace solverscope {

void encodeTables(const Trace& trace, VarintWriter& out);

/// Throws DecodeError.
Trace decodeTables(VarintReader& in);

/// The tables that version 2 appends.
void encodeAttributes(const AttributeTable& table, VarintWriter& out);
void decodeAttributes(VarintReader& in, AttributeTable& table);

} // namespace solverscope
