#pragma once

namespace solverscope {

/// A mark with the correlation id of a launch whose graph has nothing for the device to do.
inline constexpr const char* kGraphWithoutWorkName = "graph without device work";

/// An allocation that the driver keeps for the memory nodes of graphs.
inline constexpr const char* kGraphPoolName = "graph pool";

/// In the metadata: a framework in the program that keeps freed device memory for later.
inline constexpr const char* kCachingAllocatorKey = "caching_allocator";

/// In the metadata of one rank's trace: its number, and how many ranks the job has. A capture of
/// several processes appends "_of_" and the pid to the first key.
inline constexpr const char* kRankKey = "rank";
inline constexpr const char* kRankCountKey = "world_size";

/// In the metadata: why counters or native stacks that were asked for are missing.
inline constexpr const char* kNoCountersKey = "no_counters";
inline constexpr const char* kNoNativeStacksKey = "no_native_stacks";

} // namespace solverscope
