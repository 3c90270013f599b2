#pragma once

#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/calls/calls.hpp"
#include "profiler/trace/trace.hpp"

#include <optional>
#include <vector>

namespace solverscope {

/// A trace with what every question about it needs: which call each event belongs to, and its
/// health. It takes six bytes an event and never changes, so threads may share it.
class LinkedTrace {
public:
    /// The trace must outlive this. Throws Error unless its events are in order of their start.
    explicit LinkedTrace(const Trace& trace);
    explicit LinkedTrace(Trace&&) = delete;

    [[nodiscard]] const Trace& trace() const { return *m_trace; }
    [[nodiscard]] const EventColumns& events() const { return m_trace->events; }
    [[nodiscard]] const TraceHealth& health() const { return m_health; }

    [[nodiscard]] const CallLinks& links() const { return m_links; }
    [[nodiscard]] const std::vector<EventIndex>& owners() const { return m_links.owners; }

    [[nodiscard]] std::optional<Lifecycle> callClass(EventIndex i) const {
        return m_links.countedAs(i);
    }

    [[nodiscard]] std::size_t nameIndex(EventIndex i) const {
        return static_cast<std::size_t>(events().names[i]);
    }
    [[nodiscard]] const Track& track(EventIndex i) const {
        return m_trace->tracks[static_cast<std::size_t>(events().tracks[i])];
    }
    [[nodiscard]] std::size_t processIndex(EventIndex i) const {
        return static_cast<std::size_t>(track(i).process);
    }

private:
    const Trace* m_trace;
    CallLinks m_links;
    TraceHealth m_health;
};

} // namespace solverscope
