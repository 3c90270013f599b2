#pragma once

#include "profiler/analysis/traces/account/thread_calls.hpp"
#include "profiler/analysis/traces/attribution/host_contexts.hpp"

namespace solverscope {

/// A part of a gap with one cause.
struct GapPart {
    std::int64_t ns = 0;
    LossCause cause = LossCause::Unknown;
    ContextId context = 0;
    EventIndex event = kNoCall; ///< The call that it is about or that follows it, or else the work.
};

/// Divides the gaps of one device, which it must be given in order, among their causes.
class GapDivider {
public:
    GapDivider(const LinkedTrace& linked, const HostContexts& contexts,
               const std::vector<std::vector<ThreadCall>>& calls)
        : m_linked(linked), m_events(linked.events()), m_contexts(contexts), m_calls(calls) {}

    /// `before` and `after` are the work around the gap, or kNoCall. The parts add up to the gap,
    /// and last until the next call.
    const std::vector<GapPart>& divide(TimeWindow gap, EventIndex before, EventIndex after);

private:
    [[nodiscard]] EventIndex launchOf(EventIndex work) const;
    void followThread(TrackId thread, TimeWindow window, std::optional<TrackId> other);
    void addCall(const ThreadCall& call, TimeWindow window);
    void addLaunchTime(std::int64_t ns, EventIndex call);
    void addHostWork(TrackId thread, TimeWindow window, EventIndex nextCall,
                     std::optional<TrackId> other);

    const LinkedTrace& m_linked;
    const EventColumns& m_events;
    const HostContexts& m_contexts;
    const std::vector<std::vector<ThreadCall>>& m_calls;
    std::vector<GapPart> m_parts;
    bool m_workFollows = false; ///< Otherwise no pause can be the preparation of a launch.

    ThreadCall m_blocker;      ///< The last call that made the host wait for the GPU.
    bool m_resuming = false;   ///< No kernel has started since that call.
    std::int64_t m_leadNs = 0; ///< How far ahead of the GPU the host would be, but for that call.
};

} // namespace solverscope
