#include "profiler/analysis/traces/patterns/repeated_ranges.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "profiler/trace/calls/range_members.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace solverscope {
namespace {

/// Whether one of the ranges starts after another of its process has ended. Nested ones are no
/// repetition, and nor is one in each of several processes.
bool followOneAnother(const LinkedTrace& linked, const std::vector<EventIndex>& ranges) {
    std::map<std::size_t, std::int64_t> firstEndsNs;
    for (const EventIndex i : ranges) {
        std::int64_t& endNs =
            firstEndsNs.try_emplace(linked.processIndex(i), linked.events().endNs(i)).first->second;
        if (linked.events().startsNs[i] >= endNs) {
            return true;
        }
        endNs = std::min(endNs, linked.events().endNs(i));
    }
    return false;
}

} // namespace

std::string RepeatedRange::where() const {
    return fmt::format("in {} of the {} occurrences of '{}'",
                       affected == occurrences ? "each" : std::to_string(affected), occurrences,
                       wording::shortName(name, 60));
}

std::vector<EventIndex> RepeatedRange::within(const Trace& trace,
                                              const std::vector<EventIndex>& events) const {
    const RangeScope scope(trace, members);
    std::vector<EventIndex> inside = events;
    std::erase_if(inside, [&](EventIndex i) { return !scope.holdsStartOf(trace, i); });
    return inside;
}

std::optional<RepeatedRange> repeatedRangeHolding(const LinkedTrace& linked,
                                                  const SelectedEvents& selected,
                                                  const std::vector<EventIndex>& events) {
    if (events.size() < 2) {
        return std::nullopt;
    }
    const Trace& trace = linked.trace();
    const EventColumns& columns = trace.events;
    // What a thread does inside a range of its own is held only by the ranges of that thread.
    const ThreadSpans ownRanges = ownRangeSpans(trace);
    std::vector<std::vector<std::int64_t>> ofProcessNs(trace.processes.size());
    std::vector<std::vector<std::int64_t>> ofThreadNs(trace.tracks.size());
    const auto threadOf = [&](EventIndex i) { return static_cast<std::size_t>(columns.tracks[i]); };
    for (const EventIndex i : events) {
        (ownRanges.holdsStartOf(trace, i) ? ofThreadNs[threadOf(i)]
                                          : ofProcessNs[linked.processIndex(i)])
            .push_back(columns.startsNs[i]);
    }
    const auto countWithin = [&](const std::vector<std::int64_t>& startsNs, EventIndex range) {
        return std::ranges::lower_bound(startsNs, columns.endNs(range)) -
               std::ranges::lower_bound(startsNs, columns.startsNs[range]);
    };

    struct Holder {
        RepeatedRange range;
        std::int64_t held = 0;
    };
    const auto* chosen = std::get_if<NamedRange>(&selected.selection);
    std::map<std::string_view, Holder> candidates;
    for (EventIndex i = 0; i < columns.size(); ++i) {
        if (columns.kinds[i] == EventKind::Range && selected.chosen[i] && columns.timed(i)) {
            const auto held = countWithin(ofProcessNs[linked.processIndex(i)], i) +
                              countWithin(ofThreadNs[threadOf(i)], i);
            Holder& candidate = candidates[rangeGroupName(trace.eventName(i))];
            ++candidate.range.occurrences;
            if (held > 0) {
                candidate.held += held;
                candidate.range.members.push_back(i);
            }
        }
    }

    std::optional<RepeatedRange> best;
    std::tuple<bool, std::int64_t, std::int64_t> bestRank;
    for (auto& [name, candidate] : candidates) {
        RepeatedRange& range = candidate.range;
        range.affected = std::ssize(range.members);
        const std::tuple rank(chosen != nullptr && chosen->name == name, candidate.held,
                              -range.occurrences);
        if (2 * range.affected > range.occurrences && followOneAnother(linked, range.members) &&
            (!best || rank > bestRank)) {
            range.name = name;
            best = std::move(range);
            bestRank = rank;
        }
    }
    return best;
}

} // namespace solverscope
