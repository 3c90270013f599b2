#pragma once

#include "profiler/trace/trace.hpp"

#include <string_view>
#include <type_traits>
#include <vector>

namespace solverscope {

/// The half-open stretch [startNs, endNs) of one process or one track.
template <class Owner>
struct SpanOf {
    Owner owner;
    std::int64_t startNs;
    std::int64_t endNs;

    auto operator<=>(const SpanOf&) const = default;
};

template <class Owner>
class SpanUnionOf {
public:
    explicit SpanUnionOf(std::vector<SpanOf<Owner>> spans);

    [[nodiscard]] bool empty() const { return m_spans.empty(); }
    [[nodiscard]] bool holds(Owner owner, std::int64_t timeNs) const;

    /// Whether the event starts inside a span of its process or track. An untimed event never does.
    [[nodiscard]] bool holdsStartOf(const Trace& trace, std::size_t event) const {
        const EventColumns& events = trace.events;
        if constexpr (std::is_same_v<Owner, TrackId>) {
            return events.timed(event) && holds(events.tracks[event], events.startsNs[event]);
        } else {
            return events.timed(event) && holds(trace.eventProcess(event), events.startsNs[event]);
        }
    }

private:
    std::vector<SpanOf<Owner>> m_spans;
};

using ProcessSpan = SpanOf<ProcessId>;
using SpanUnion = SpanUnionOf<ProcessId>;
using ThreadSpans = SpanUnionOf<TrackId>;

/// PyTorch's name for each step of its profiler.
inline constexpr std::string_view kStepRange = "ProfilerStep";

/// The name without what numbers its occurrences: "ProfilerStep" for "ProfilerStep#12", and
/// "aten::mm" for "aten::mm, seq = 4, op_id = 9".
std::string_view rangeGroupName(std::string_view rangeName);

/// Without those that lie within another of them on their thread, in order of their start.
std::vector<EventIndex> outermostOf(const Trace& trace, std::vector<EventIndex> ranges);

/// The outermost ranges that have this name, with or without a number.
std::vector<EventIndex> rangeOccurrences(const Trace& trace, std::string_view name);

/// What the timed ones among these events cover.
SpanUnion spansOf(const Trace& trace, const std::vector<EventIndex>& events);

} // namespace solverscope
