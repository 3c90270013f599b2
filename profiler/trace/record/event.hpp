#pragma once

#include <array>
#include <cstdint>

namespace solverscope {

// Trace files store the values of these enumerations: append, never reorder.

enum class EventKind : std::uint8_t {
    RuntimeCall,
    DriverCall,
    Kernel,
    Copy,
    Memset,
    Allocation,    ///< The block that an allocation call obtained. It has no duration.
    Release,       ///< The block that a release call gave back. It has no duration.
    Range,         ///< An NVTX range or another annotation by the user.
    Mark,          ///< An annotation without a duration.
    HostOperation, ///< A framework's own span on a host thread, such as a PyTorch operator.
    PythonFunction,
    StackSample, ///< Where a thread was between its calls. It has no duration, and enters no count.
};
inline constexpr EventKind kLastEventKind = EventKind::StackSample;

enum class CopyDirection : std::uint8_t {
    Unknown,
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
    HostToHost,
    PeerToPeer,
};
inline constexpr CopyDirection kLastCopyDirection = CopyDirection::PeerToPeer;

enum class MemoryKind : std::uint8_t {
    Unknown,
    Pageable,
    Pinned,
    Device,
    Array,
    Managed,
    DeviceStatic,
    ManagedStatic,
};
inline constexpr MemoryKind kLastMemoryKind = MemoryKind::ManagedStatic;

enum class TrackKind : std::uint8_t { Thread, Stream };

enum class StringId : std::uint32_t {};
enum class TrackId : std::uint32_t {};
enum class ProcessId : std::uint32_t {};
enum class AttributesId : std::uint32_t {};
enum class StackId : std::uint32_t {};

/// What the GPU samples: bytes since the previous sample, or hundredths of a percent.
enum class Counter : std::uint8_t { DramRead, DramWritten, SmActive };
inline constexpr Counter kLastCounter = Counter::SmActive;

/// A duration, size or device that the source does not give.
inline constexpr std::int64_t kUnknown = -1;

/// Times and durations stay below this, so that their sums and differences cannot overflow.
inline constexpr std::int64_t kTimeLimitNs = std::int64_t{1} << 62;

struct Event {
    EventKind kind = EventKind::RuntimeCall;
    StringId name{};
    TrackId track{};
    std::int64_t startNs = 0; ///< Meaningless if the duration is unknown.
    std::int64_t durationNs = kUnknown;
    std::uint32_t correlation = 0; ///< Joins a call to its work within one process; 0 is none.
    std::uint32_t graph = 0;       ///< The graph that ran this work; 0 is none.
    std::int64_t bytes = kUnknown;
    std::uint64_t address = 0;
    CopyDirection direction = CopyDirection::Unknown;
    MemoryKind source = MemoryKind::Unknown;
    MemoryKind destination = MemoryKind::Unknown; ///< Also the memory set, allocated or released.
    bool failed = false;                          ///< A call that returned an error.
    AttributesId attributes{};                    ///< 0 is none.

    bool operator==(const Event&) const = default;
};

struct LaunchShape {
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
    std::uint32_t registers = 0;   ///< Of each thread.
    std::uint32_t sharedBytes = 0; ///< Of each block, static and dynamic together.

    auto operator<=>(const LaunchShape&) const = default;
};

constexpr bool isHostCall(EventKind kind) {
    return kind == EventKind::RuntimeCall || kind == EventKind::DriverCall;
}

constexpr bool isFrameworkSpan(EventKind kind) {
    return kind == EventKind::HostOperation || kind == EventKind::PythonFunction;
}

constexpr bool isDeviceWork(EventKind kind) {
    return kind == EventKind::Kernel || kind == EventKind::Copy || kind == EventKind::Memset;
}

} // namespace solverscope
