#include "profiler/trace/calls/spans.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>

namespace solverscope {
namespace {

/// Such fields count occurrences. Others, as in "solve, n = 100", tell different ranges apart.
constexpr auto kCounterKeyEndings =
    std::to_array<std::string_view>({"seq", "_id", "step", "iter", "iteration"});
constexpr std::size_t kLongestCounterField = 32;

} // namespace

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

std::string_view rangeGroupName(std::string_view rangeName) {
    for (std::size_t at = rangeName.find(", ", 1); at != std::string_view::npos;
         at = rangeName.find(", ", at + 1)) {
        const std::string_view field = rangeName.substr(at + 2, kLongestCounterField);
        const std::string_view key = field.substr(0, field.find(" = "));
        if (key.size() < field.size() && key.find(',') == std::string_view::npos &&
            std::ranges::any_of(kCounterKeyEndings, [&](auto end) { return key.ends_with(end); })) {
            return rangeName.substr(0, at);
        }
    }
    const std::size_t mark = rangeName.find_last_not_of("0123456789");
    const bool numbered = mark != std::string_view::npos && mark > 0 &&
                          mark + 1 < rangeName.size() && rangeName[mark] == '#';
    return numbered ? rangeName.substr(0, mark) : rangeName;
}

std::vector<EventIndex> outermostOf(const Trace& trace, std::vector<EventIndex> ranges) {
    const EventColumns& events = trace.events;
    std::ranges::sort(ranges, {}, [&](EventIndex i) {
        return std::tuple(events.tracks[i], events.startsNs[i], -events.durationsNs[i], i);
    });
    std::vector<EventIndex> outermost;
    std::optional<EventIndex> open;
    for (const EventIndex i : ranges) {
        if (!events.timed(i)) {
            outermost.push_back(i);
        } else if (!open || events.tracks[*open] != events.tracks[i] ||
                   events.startsNs[i] >= events.endNs(*open) ||
                   events.endNs(i) > events.endNs(*open)) {
            outermost.push_back(*(open = i));
        }
    }
    std::ranges::sort(outermost, {},
                      [&](EventIndex i) { return std::pair(events.startsNs[i], i); });
    return outermost;
}

std::vector<EventIndex> rangeOccurrences(const Trace& trace, std::string_view name) {
    std::vector<bool> matches;
    matches.reserve(trace.strings.size());
    for (const std::string& text : trace.strings.texts()) {
        matches.push_back(text == name || rangeGroupName(text) == name);
    }
    const EventColumns& events = trace.events;
    std::vector<EventIndex> occurrences;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (events.kinds[i] == EventKind::Range &&
            matches[static_cast<std::size_t>(events.names[i])]) {
            occurrences.push_back(i);
        }
    }
    return outermostOf(trace, std::move(occurrences));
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
