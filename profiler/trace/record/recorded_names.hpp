#pragma once

namespace solverscope {

/// A mark with the correlation id of a launch whose graph has nothing for the device to do.
inline constexpr const char* kGraphWithoutWorkName = "graph without device work";

/// An allocation that the driver keeps for the memory nodes of graphs.
inline constexpr const char* kGraphPoolName = "graph pool";

/// In the metadata: a framework in the program that keeps freed device memory for later.
inline constexpr const char* kCachingAllocatorKey = "caching_allocator";

} // namespace solverscope
