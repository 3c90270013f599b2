#pragma once

// Which events belong to a range, or to another part of a run. `owners` is CallLinks::owners.

#include "profiler/trace/calls/spans.hpp"

#include <vector>

namespace solverscope {

/// The times at which each thread is inside a range of its own, and so does not work for another
/// thread's range. Ranges that PyTorch and its communication libraries open around single
/// operations do not count, and nor does any range within autograd's backward pass.
ThreadSpans ownRangeSpans(const Trace& trace);

/// The occurrences of a range, with the threads that work for them.
class RangeScope {
public:
    RangeScope(const Trace& trace, const std::vector<EventIndex>& occurrences);

    /// Whether the event starts inside an occurrence, on the thread of that occurrence or on a
    /// thread of its process that is in no range of its own.
    [[nodiscard]] bool holdsStartOf(const Trace& trace, std::size_t event) const;

    [[nodiscard]] const SpanUnion& spans() const { return m_spans; }

private:
    SpanUnion m_spans;
    ThreadSpans m_occurrences;
    ThreadSpans m_ownRanges;
};

/// For each event, whether it belongs to the spans, on whichever thread: device work by the start
/// of the call that launched it, a range if it lies wholly inside, and anything else by its own
/// start.
std::vector<bool> eventsBegunIn(const Trace& trace, const std::vector<EventIndex>& owners,
                                const SpanUnion& spans);

/// The same for the occurrences of a range, on the threads of its RangeScope.
std::vector<bool> eventsInRange(const Trace& trace, const std::vector<EventIndex>& owners,
                                const std::vector<EventIndex>& occurrences);

} // namespace solverscope
