#pragma once

#include "profiler/trace/formats/assembly/distinct_calls.hpp"

#include <limits>
#include <utility>
#include <vector>

namespace solverscope {

/// The process of a stream, where the file does not name it.
inline constexpr ProcessId kUnknownOwner{std::numeric_limits<std::uint32_t>::max()};

using TrackTime = std::pair<TrackId, std::int64_t>;

/// An arrow that the file draws from within a call to the start of its work.
struct LaunchFlow {
    TrackTime work;
    TrackTime call;

    auto operator<=>(const LaunchFlow&) const = default;
};

class LaunchEvidence {
public:
    /// `devices` numbers the device of each track. Tracks with one number are likely to have one
    /// process.
    LaunchEvidence(const Trace& trace, const std::vector<DistinctCall>& calls,
                   std::vector<LaunchFlow> flows, std::vector<std::size_t> devices);

    [[nodiscard]] bool hasFlow(EventIndex work, const DistinctCall& call) const;

    /// 2 if the call is of a kind that starts such work, or has no known name; 1 if it is another
    /// call without a count; 0 if it cannot start it.
    [[nodiscard]] int kindMatch(EventIndex work, const DistinctCall& call) const;

    /// Whether the work starts after the call, give or take `slackNs`, and before the end of a
    /// device sync that follows the call.
    [[nodiscard]] bool timesAllow(EventIndex work, const DistinctCall& call,
                                  std::int64_t slackNs) const;

    /// The one process that the work's stream, or else its device, is known to have run work of.
    [[nodiscard]] std::optional<ProcessId> soleUser(EventIndex work) const;
    void noteUser(EventIndex work, ProcessId process);

private:
    struct Users {
        std::optional<ProcessId> first;
        bool several = false;
    };

    [[nodiscard]] std::size_t trackOf(EventIndex i) const {
        return static_cast<std::size_t>(m_trace.events.tracks[i]);
    }

    const Trace& m_trace;
    std::vector<LaunchFlow> m_flows;
    std::vector<std::size_t> m_devices;
    std::vector<Users> m_streamUsers;
    std::vector<Users> m_deviceUsers;
    std::vector<std::pair<TrackTime, std::int64_t>> m_deviceSyncs; ///< With their ends.
};

} // namespace solverscope
