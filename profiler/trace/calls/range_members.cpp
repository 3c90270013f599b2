#include "profiler/trace/calls/range_members.hpp"

#include "profiler/trace/calls/calls.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace solverscope {
namespace {

bool namesBackwardPass(std::string_view name) {
    return name.starts_with("autograd::engine::") || name.starts_with("torch::autograd::");
}

bool namesLibraryOperation(std::string_view name) {
    constexpr auto kStarts = std::to_array<std::string_view>(
        {"nccl:", "NCCL:", "gloo:", "ucc:", "mpi:", "aten::", "cuBLAS:", "cuDNN:", "CCCL:"});
    // The last two are what PyTorch's emit_nvtx adds to the name of an operator.
    return std::ranges::any_of(kStarts, [&](auto start) { return name.starts_with(start); }) ||
           name.find(", op_id = ") != std::string_view::npos ||
           name.find(", seq = ") != std::string_view::npos;
}

ThreadSpans threadSpansOf(const EventColumns& events, const std::vector<EventIndex>& members) {
    std::vector<SpanOf<TrackId>> spans;
    for (const EventIndex i : members) {
        if (events.timed(i)) {
            spans.push_back({events.tracks[i], events.startsNs[i], events.endNs(i)});
        }
    }
    return ThreadSpans(std::move(spans));
}

template <class Scope>
std::vector<bool> eventsHeldBy(const Trace& trace, const std::vector<EventIndex>& owners,
                               const Scope& scope, const SpanUnion& spans) {
    const EventColumns& events = trace.events;
    std::vector<bool> inside(events.size());
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (owners[i] == i || (owners[i] == kNoCall && !isDeviceWork(events.kinds[i]))) {
            inside[i] = scope.holdsStartOf(trace, i) &&
                        (events.kinds[i] != EventKind::Range || events.durationsNs[i] == 0 ||
                         spans.holds(trace.eventProcess(i), events.endNs(i) - 1));
        }
    }
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (owners[i] != i && owners[i] != kNoCall) {
            inside[i] = inside[owners[i]];
        }
    }
    return inside;
}

} // namespace

ThreadSpans ownRangeSpans(const Trace& trace) {
    const EventColumns& events = trace.events;
    std::vector<bool> backward;
    std::vector<bool> library;
    for (const std::string& name : trace.strings.texts()) {
        backward.push_back(namesBackwardPass(name));
        library.push_back(namesLibraryOperation(name));
    }
    std::vector<EventIndex> passes;
    std::vector<EventIndex> ranges;
    for (EventIndex i = 0; i < events.size(); ++i) {
        const auto name = static_cast<std::size_t>(events.names[i]);
        if (backward[name]) {
            passes.push_back(i);
        } else if (events.kinds[i] == EventKind::Range && !library[name]) {
            ranges.push_back(i);
        }
    }
    const ThreadSpans inBackwardPass = threadSpansOf(events, passes);
    std::erase_if(ranges, [&](EventIndex i) {
        const Track& thread = trace.tracks[static_cast<std::size_t>(events.tracks[i])];
        return inBackwardPass.holdsStartOf(trace, i) ||
               trace.strings[thread.name].find("pt_autograd") != std::string::npos;
    });
    return threadSpansOf(events, ranges);
}

RangeScope::RangeScope(const Trace& trace, const std::vector<EventIndex>& occurrences)
    : m_spans(spansOf(trace, occurrences)), m_occurrences(threadSpansOf(trace.events, occurrences)),
      m_ownRanges(ownRangeSpans(trace)) {}

bool RangeScope::holdsStartOf(const Trace& trace, std::size_t event) const {
    return m_occurrences.holdsStartOf(trace, event) ||
           (m_spans.holdsStartOf(trace, event) && !m_ownRanges.holdsStartOf(trace, event));
}

std::vector<bool> eventsBegunIn(const Trace& trace, const std::vector<EventIndex>& owners,
                                const SpanUnion& spans) {
    return eventsHeldBy(trace, owners, spans, spans);
}

std::vector<bool> eventsInRange(const Trace& trace, const std::vector<EventIndex>& owners,
                                const std::vector<EventIndex>& occurrences) {
    const RangeScope scope(trace, occurrences);
    return eventsHeldBy(trace, owners, scope, scope.spans());
}

} // namespace solverscope
