#pragma once

#include "profiler/trace/record/event.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

// A spool is what one traced process writes while it runs: the magic, then chunks, each a 32-bit
// length in host byte order and whole entries. It lives only until the recording is collected, so
// unlike a trace file it need not stay readable by later versions.

namespace solverscope {

/// Names the folder for spools. Without it the collector does nothing.
inline constexpr const char* kSpoolFolderVariable = "SOLVERSCOPE_SPOOL_DIR";

/// Names a second folder, for a process that cannot reach the first, as on another node.
inline constexpr const char* kSpareFolderVariable = "SOLVERSCOPE_SPARE_DIR";

/// Names the local socket to which a process that can reach neither folder sends its name.
inline constexpr const char* kNoticeSocketVariable = "SOLVERSCOPE_NOTICE_SOCKET";

/// Set to 1 to record every API call instead of the lifecycle calls alone.
inline constexpr const char* kEveryApiVariable = "SOLVERSCOPE_TRACE_EVERY_API";

/// Set to 1 to record the stack of each lifecycle call, and to sample the GPU's counters.
inline constexpr const char* kStacksVariable = "SOLVERSCOPE_TRACE_STACKS";
inline constexpr const char* kCountersVariable = "SOLVERSCOPE_TRACE_COUNTERS";

inline constexpr std::string_view kSpoolMagic = "SSSPOOL4";

/// A chunk is written once it passes this size.
inline constexpr std::size_t kSpoolChunkBytes = std::size_t{1} << 18;

/// Longer names are cut, which bounds the size of a chunk.
inline constexpr std::size_t kSpoolNameBytes = std::size_t{1} << 16;

enum class SpoolEntry : std::uint8_t {
    Process,     ///< pid, program name
    Name,        ///< text; names are numbered from 0 in order of appearance
    Event,       ///< place, then the fields of Event that its kind uses
    RangeStart,  ///< range id, time, thread, name
    RangeEnd,    ///< range id, time
    Loss,        ///< counter name, count, detail
    Thread,      ///< thread id, name
    Gpu,         ///< the process's number for it, UUID, name
    ContextEnd,  ///< context id, time; it releases the context's blocks
    Metadata,    ///< key, value
    LaunchShape, ///< grid, block, registers, shared bytes; numbered from 1
    Frame,       ///< caller, then the fields of SpoolFrame; numbered from 1
    CallStack,   ///< correlation id, innermost frame
    StackSample, ///< thread, time, innermost frame
    Counters,    ///< device, start, end, a value for each Counter
    End,         ///< The process flushed everything before it ended.
};

struct SpoolPlace {
    TrackKind kind = TrackKind::Thread;
    std::uint32_t device = 0;    ///< Of a stream.
    std::uint32_t id = 0;        ///< Thread or stream.
    std::uint64_t graphNode = 0; ///< Of a kernel that a graph ran.
    std::uint32_t context = 0;   ///< Of an allocated block.
    LaunchShape shape;           ///< Of a kernel.
};

struct SpoolFrame {
    StringId path{}; ///< Of the module, or of the Python source.
    StringId function{};
    std::uint64_t position = 0; ///< The address within the module, or the line.
    bool python = false;
};

using CounterValues = std::array<std::uint64_t, static_cast<std::size_t>(kLastCounter) + 1>;

constexpr bool hasMemoryFields(EventKind kind) {
    return kind == EventKind::Copy || kind == EventKind::Memset || kind == EventKind::Allocation ||
           kind == EventKind::Release;
}

} // namespace solverscope
