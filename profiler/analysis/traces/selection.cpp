#include "profiler/analysis/traces/selection.hpp"

#include "profiler/analysis/traces/trace_summary.hpp"
#include "profiler/trace/calls/range_members.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>

namespace solverscope {
namespace {

/// `pieces` are in order of their start.
std::vector<TimeWindow> joinedPieces(const std::vector<TimeWindow>& pieces) {
    std::vector<TimeWindow> joined;
    for (const TimeWindow& piece : pieces) {
        if (joined.empty() || joined.back().endNs < piece.startNs) {
            joined.push_back(piece);
        } else {
            joined.back().endNs = std::max(joined.back().endNs, piece.endNs);
        }
    }
    return joined;
}

void selectWhole(const EventColumns& events, SelectedEvents& selected) {
    selected.chosen.assign(events.size(), true);
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (events.timed(i) && (isHostCall(events.kinds[i]) || isDeviceWork(events.kinds[i]))) {
            if (selected.stretches.empty()) {
                selected.stretches.push_back({events.startsNs[i], events.endNs(i)});
            }
            selected.stretches[0].endNs = std::max(selected.stretches[0].endNs, events.endNs(i));
        }
    }
}

void selectWindow(const EventColumns& events, TimeWindow window, SelectedEvents& selected) {
    window.startNs = std::clamp(window.startNs, 1 - kTimeLimitNs, kTimeLimitNs);
    window.endNs = std::clamp(window.endNs, window.startNs, kTimeLimitNs);
    selected.chosen.resize(events.size());
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (events.startsNs[i] >= window.startNs && events.startsNs[i] < window.endNs) {
            selected.chosen[i] = events.timed(i);
        }
    }
    selected.stretches = {window};
}

void selectRange(const LinkedTrace& linked, const std::string& name, SelectedEvents& selected) {
    const Trace& trace = linked.trace();
    const EventColumns& events = trace.events;
    selected.occurrences = rangeOccurrences(trace, name);
    selected.chosen = eventsInRange(trace, linked.owners(), selected.occurrences);
    std::vector<TimeWindow> pieces;
    for (const EventIndex i : selected.occurrences) {
        if (events.timed(i)) {
            pieces.push_back({events.startsNs[i], events.endNs(i)});
        }
    }
    pieces = joinedPieces(pieces);
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (isDeviceWork(events.kinds[i]) && selected.chosen[i] && events.timed(i)) {
            const std::int64_t launchNs = events.startsNs[linked.owners()[i]];
            TimeWindow& piece =
                *(std::ranges::upper_bound(pieces, launchNs, {}, &TimeWindow::startNs) - 1);
            piece.endNs = std::max(piece.endNs, events.endNs(i));
        }
    }
    selected.stretches = joinedPieces(pieces);
}

} // namespace

TraceSelection defaultSelection(const Trace& trace) {
    const auto range = measuredRange(trace);
    return range ? TraceSelection(NamedRange{*range}) : WholeTrace{};
}

std::int64_t SelectedEvents::elapsedNs() const {
    std::int64_t totalNs = 0;
    for (const TimeWindow& stretch : stretches) {
        totalNs = saturatingSum(totalNs, spanNs(stretch.startNs, stretch.endNs));
    }
    return totalNs;
}

SelectedEvents selectEvents(const LinkedTrace& linked, const TraceSelection& selection) {
    const EventColumns& events = linked.events();
    SelectedEvents selected{.selection = selection};
    if (const auto* range = std::get_if<NamedRange>(&selection)) {
        selectRange(linked, range->name, selected);
    } else if (const auto* window = std::get_if<TimeWindow>(&selection)) {
        selectWindow(events, *window, selected);
    } else {
        selectWhole(events, selected);
    }
    selected.calls.reserve(
        static_cast<std::size_t>(std::ranges::count_if(events.kinds, isHostCall)));
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (linked.callClass(i) && selected.chosen[i] && events.timed(i)) {
            selected.calls.push_back(i);
        }
    }
    return selected;
}

} // namespace solverscope
