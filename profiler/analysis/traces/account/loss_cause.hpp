#pragma once

#include "profiler/analysis/traces/linked_trace.hpp"

#include <array>
#include <optional>

namespace solverscope {

/// Why a GPU was not computing. The names are the codes of the findings.
enum class LossCause : std::uint8_t {
    DataLoader,
    HostWork,
    Launches,
    RoundTrips,
    DeviceSyncs,
    PageableCopies,
    TinyCopies,
    ExposedCopies,
    Allocation,
    Handles,
    Objects,
    SlowCalls,
    StreamWaits,
    DeviceDelay,
    LateStarts,
    Communication,
    Straggler,
    StartUp,
    Unknown,
};
inline constexpr std::size_t kLossCauses = static_cast<std::size_t>(LossCause::Unknown) + 1;

/// A copy of up to this size costs the same whatever it moves.
inline constexpr std::int64_t kLargestTinyCopy = 4096;

/// TinyCopies, PageableCopies or ExposedCopies, if the event is a copy between host and device.
inline std::optional<LossCause> causeOfCopy(const EventColumns& events, EventIndex i) {
    if (events.kinds[i] != EventKind::Copy ||
        (events.directions[i] != CopyDirection::HostToDevice &&
         events.directions[i] != CopyDirection::DeviceToHost)) {
        return std::nullopt;
    }
    // The driver migrates managed memory page by page, and no call could gather those.
    const bool migration = events.sources[i] == MemoryKind::Managed && events.correlations[i] == 0;
    if (events.bytes[i] != kUnknown && events.bytes[i] <= kLargestTinyCopy && !migration) {
        return LossCause::TinyCopies;
    }
    return events.sources[i] == MemoryKind::Pageable ||
                   events.destinations[i] == MemoryKind::Pageable
               ? LossCause::PageableCopies
               : LossCause::ExposedCopies;
}

template <>
struct EnumNames<LossCause> {
    static constexpr auto kKind = "cause";
    static constexpr std::array kNames{
        "data_loader",  "host_work",       "launch_bound",    "host_round_trips",
        "device_syncs", "pageable_copies", "tiny_copies",     "exposed_copies",
        "allocation",   "handle_creation", "object_creation", "slow_calls",
        "stream_waits", "device_delay",    "late_starts",     "exposed_communication",
        "straggler",    "start_up",        "unknown"};
    static_assert(kNames.size() == kLossCauses);
};

} // namespace solverscope
