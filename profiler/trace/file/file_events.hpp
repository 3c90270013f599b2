#pragma once

#include "profiler/trace/record/varint.hpp"
#include "profiler/trace/trace.hpp"

namespace solverscope {

/// An encoded event takes at least one byte in each column, of which version 1 has this many.
inline constexpr std::uint64_t kMinEncodedEventBytes = 13;

/// Writes `count` events from `first` on, column by column. A block depends on no other block.
void encodeEventBlock(const EventColumns& events, std::size_t first, std::size_t count,
                      VarintWriter& out);

/// Appends `count` events to a trace whose tables are already read, and returns the number of bytes
/// left over. Throws DecodeError.
std::size_t decodeEventBlock(std::string_view block, std::size_t count, std::uint32_t version,
                             Trace& trace);

} // namespace solverscope
