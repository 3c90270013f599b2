#pragma once

#include <cstdint>

namespace solverscope {

/// The most resident memory that this process has had.
std::int64_t peakMemoryBytes();

/// Makes allocations fail once they exceed this process's share of the memory that is free now, so
/// that a library can say that it ran out. If the machine runs out all the same, Linux kills this
/// process first.
void limitMemoryToAvailable(int processesOnThisMachine);

} // namespace solverscope
