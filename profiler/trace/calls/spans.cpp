#include "profiler/trace/calls/spans.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace solverscope {

template <class Owner>
SpanUnionOf<Owner>::SpanUnionOf(std::vector<SpanOf<Owner>> spans) {
    std::sort(spans.begin(), spans.end());
    for (const SpanOf<Owner>& span : spans) {
        if (m_spans.empty() || m_spans.back().owner != span.owner ||
            m_spans.back().endNs < span.startNs) {
            m_spans.push_back(span);
        } else {
            m_spans.back().endNs = std::max(m_spans.back().endNs, span.endNs);
        }
    }
}

template <class Owner>
bool SpanUnionOf<Owner>::holds(Owner owner, std::int64_t timeNs) const {
    const auto span = std::partition_point(m_spans.begin(), m_spans.end(), [&](const auto& s) {
        return std::tie(s.owner, s.endNs) <= std::tie(owner, timeNs);
    });
    return span != m_spans.end() && span->owner == owner && span->startNs <= timeNs;
}

template class SpanUnionOf<ProcessId>;
template class SpanUnionOf<TrackId>;

std::string_view withoutStepNumber(std::string_view rangeName) {
    const std::size_t mark = rangeName.find_last_not_of("0123456789");
    const bool numbered = mark != std::string_view::npos && mark > 0 &&
                          mark + 1 < rangeName.size() && rangeName[mark] == '#';
    return numbered ? rangeName.substr(0, mark) : rangeName;
}

std::vector<EventIndex> rangeOccurrences(const Trace& trace, std::string_view name) {
    std::vector<bool> matches;
    matches.reserve(trace.strings.size());
    for (const std::string& text : trace.strings.texts()) {
        matches.push_back(text == name || withoutStepNumber(text) == name);
    }
    const EventColumns& events = trace.events;
    std::vector<EventIndex> occurrences;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (events.kinds[i] == EventKind::Range &&
            matches[static_cast<std::size_t>(events.names[i])]) {
            occurrences.push_back(i);
        }
    }
    return occurrences;
}

SpanUnion spansOf(const Trace& trace, const std::vector<EventIndex>& events) {
    std::vector<ProcessSpan> spans;
    for (const EventIndex i : events) {
        if (trace.events.timed(i)) {
            spans.push_back(
                {trace.eventProcess(i), trace.events.startsNs[i], trace.events.endNs(i)});
        }
    }
    return SpanUnion(std::move(spans));
}

} // namespace solverscope
