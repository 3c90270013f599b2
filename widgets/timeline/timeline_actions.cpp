#include "widgets/timeline/timeline_actions.hpp"

#include <QAction>
#include <QCursor>

#include <algorithm>
#include <functional>

namespace solverscope {
namespace {

/// Around the pointer; without one, around the selected event or the middle.
void zoomBy(TimelineView& view, double factor) {
    const Timeline& timeline = view.timeline();
    const TimeScale scale = view.scale();
    double x = scale.left + scale.width / 2.0;
    if (view.viewport()->underMouse()) {
        x = view.viewport()->mapFromGlobal(QCursor::pos()).x();
    } else if (timeline.selected) {
        x = view.boxOf(*timeline.selected).center().x();
    }
    view.setView(zoomed(timeline.view, factor, scale.timeAt(x), timeline.extent()));
}

void panBy(TimelineView& view, int eighths) {
    const TimeSlice shown = view.timeline().view;
    view.setView(shown.shifted(shown.lengthNs() / 8 * eighths));
}

void fitChoice(TimelineView& view) {
    const Timeline& timeline = view.timeline();
    view.fit(timeline.range      ? *timeline.range
             : timeline.selected ? timeline.sliceOf(*timeline.selected)
                                 : timeline.extent());
}

/// Selects the event of the next lane up or down that is nearest in time, and in view. Without a
/// selection, it starts from the top left.
void stepAcrossLanes(TimelineView& view, int step) {
    const Timeline& timeline = view.timeline();
    const std::optional<EventRef> from = timeline.selected;
    std::vector<std::pair<std::size_t, std::size_t>> lanes;
    std::ptrdiff_t at = -1;
    for (const RowPlace& place : view.places().rows) {
        const TimelineTrace& trace = timeline.traces[place.ref.trace];
        if (trace.curveOf(place.ref.row) != nullptr) {
            continue;
        }
        const TrackRow& row = trace.index->rows()[place.ref.row];
        for (std::size_t lane = row.firstLane; lane < row.firstLane + row.laneCount; ++lane) {
            if (from && from->trace == place.ref.trace &&
                trace.index->laneOf(from->event) == lane) {
                at = std::ssize(lanes);
            }
            lanes.emplace_back(place.ref.trace, lane);
        }
    }
    const TimeSlice shown = timeline.view;
    const std::int64_t timeNs = std::clamp(from ? timeline.sliceOf(*from).startNs : shown.startNs,
                                           shown.startNs, shown.endNs);
    step = from ? step : 1;
    for (at += step; at >= 0 && at < std::ssize(lanes); at += step) {
        const auto [number, lane] = lanes[at];
        const TimelineTrace& trace = timeline.traces[number];
        // If the nearest event is out of view, one on the other side may still be in it.
        for (const std::int64_t nearNs : {timeNs, shown.startNs + shown.lengthNs() / 2}) {
            const auto event =
                trace.index->lanes()[lane].eventNear(nearNs + trace.originNs, shown.lengthNs());
            const TimeSlice slice = event ? timeline.sliceOf({number, *event}) : TimeSlice();
            if (event && slice.startNs < shown.endNs && slice.endNs > shown.startNs) {
                view.pointOut({number, *event});
                return;
            }
        }
    }
}

void stepAlongLane(TimelineView& view, bool next) {
    const std::optional<EventRef> from = view.timeline().selected;
    if (!from) {
        stepAcrossLanes(view, 1);
        return;
    }
    const TraceIndex& index = *view.timeline().traces[from->trace].index;
    const LaneIndex& lane = index.lanes()[*index.laneOf(from->event)];
    if (const auto event = lane.neighbour(from->event, index.sliceOf(from->event).startNs, next)) {
        view.reveal({from->trace, *event});
    }
}

void followLink(TimelineView& view, EventRef ref) {
    const std::vector<EventIndex> linked =
        view.timeline().traces[ref.trace].index->linkedTo(ref.event);
    if (!linked.empty()) {
        view.reveal({ref.trace, linked.front()});
    }
}

void extendRange(TimelineView& view, EventRef ref) {
    const TimeSlice slice = view.timeline().sliceOf(ref);
    const TimeSlice range = view.timeline().range.value_or(slice);
    view.setRange(
        TimeSlice{std::min(range.startNs, slice.startNs), std::max(range.endNs, slice.endNs)});
}

void clearChoice(TimelineView& view) {
    if (view.timeline().range) {
        view.setRange(std::nullopt);
    } else {
        view.select(std::nullopt);
    }
}

} // namespace

QAction* addTimelineAction(TimelineView& view, const char* text, const char* keys,
                           std::function<void()> act) {
    auto* action = new QAction(text, &view);
    action->setShortcuts(QKeySequence::listFromString(keys));
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    QObject::connect(action, &QAction::triggered, &view, std::move(act));
    view.addAction(action);
    return action;
}

void addTimelineActions(TimelineView& view) {
    const auto add = [&view](const char* text, const char* keys, std::function<void()> act) {
        return addTimelineAction(view, text, keys, std::move(act));
    };
    const auto addForEvent = [&](const char* text, const char* keys,
                                 void (*act)(TimelineView&, EventRef)) {
        QAction* action = add(text, keys, [&view, act] { act(view, *view.timeline().selected); });
        action->setEnabled(false);
        QObject::connect(&view, &TimelineView::selectionChanged, action, [&view, action] {
            action->setEnabled(view.timeline().selected.has_value());
        });
    };
    add("Zoom in", "W", [&view] { zoomBy(view, 1 / 1.4); });
    add("Zoom out", "S", [&view] { zoomBy(view, 1.4); });
    add("Earlier", "A", [&view] { panBy(view, -1); });
    add("Later", "D", [&view] { panBy(view, 1); });
    add("Fit the range, the event or all", "F", [&view] { fitChoice(view); });
    add("Fit all", "Home", [&view] { view.fit(view.timeline().extent()); });
    add("Back to the view before", "Backspace", [&view] { view.goBack(); });
    add("", "", [] {})->setSeparator(true);
    add("Previous event", "Left", [&view] { stepAlongLane(view, false); });
    add("Next event", "Right", [&view] { stepAlongLane(view, true); });
    add("Event above", "Up", [&view] { stepAcrossLanes(view, -1); });
    add("Event below", "Down", [&view] { stepAcrossLanes(view, 1); });
    addForEvent("Go between launch and kernel", "L", followLink);
    addForEvent("Align its trace at the event", "Z",
                [](TimelineView& own, EventRef ref) { emit own.originWanted(ref); });
    add("", "", [] {})->setSeparator(true);
    add("Count what is in view", "R", [&view] { view.setRange(view.timeline().view); });
    addForEvent("Count during the event", "M",
                [](TimelineView& own, EventRef ref) { own.setRange(own.timeline().sliceOf(ref)); });
    addForEvent("Extend the range to the event", "Shift+M", extendRange);
    add("Clear the range, then the selection", "Esc", [&view] { clearChoice(view); });
}

} // namespace solverscope
