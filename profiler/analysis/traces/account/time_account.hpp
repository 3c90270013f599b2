#pragma once

#include "profiler/analysis/traces/account/device_time.hpp"
#include "profiler/analysis/traces/account/loss_cause.hpp"
#include "profiler/analysis/traces/attribution/host_contexts.hpp"
#include "profiler/analysis/traces/patterns/patterns.hpp"

namespace solverscope {

/// A stretch of the selection in which a device runs nothing.
struct DeviceGap {
    std::int64_t device = kUnknown;
    std::int64_t startNs = 0;
    std::int64_t durationNs = 0;
    LossCause cause = LossCause::Unknown; ///< Of its largest part.
    std::string place;
    EventIndex event = kNoCall;
};

struct PlaceTime {
    HostPlace place;
    std::string call; ///< The call that it is about, or that follows it.
    double ns = 0;

    /// The place, or if that has no name the call. It may be empty.
    [[nodiscard]] std::string text(LossCause cause) const;
};

/// The time that one cause keeps the GPU from computing.
struct LostTime {
    double ns = 0;
    double idleNs = 0;     ///< The rest is copies or collectives with no compute beside them.
    std::int64_t gaps = 0; ///< Those of which it has a part.
    std::vector<PlaceTime> places;  ///< The longest first.
    std::vector<EventIndex> events; ///< Ascending.
};

/// Where the elapsed time went. No instant counts twice, so all the times add up to it. They are
/// means over the devices that are busy for at least a tenth as long as the busiest.
struct TimeAccount {
    std::int64_t devices = 0;
    double computeNs = 0;
    double otherWorkNs = 0; ///< Memsets, copies on the device, and work from outside the range.
    std::array<LostTime, kLossCauses> losses;
    std::vector<DeviceGap> longestGaps; ///< Of all devices.
    std::string straggler; ///< Such as "rank 1", if the trace holds several and one is.

    LostTime& operator[](LossCause cause) { return losses[static_cast<std::size_t>(cause)]; }
    const LostTime& operator[](LossCause cause) const {
        return losses[static_cast<std::size_t>(cause)];
    }
};

inline constexpr std::size_t kMostListedGaps = 100;

/// Empty if no device ran any of the selection's work.
std::optional<TimeAccount> accountForTime(const LinkedTrace& linked, const SelectedEvents& selected,
                                          const HostContexts& contexts,
                                          const HandleLifetimes& handles,
                                          const std::vector<DeviceTime>& times);

} // namespace solverscope
