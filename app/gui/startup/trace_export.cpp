#include "app/gui/startup/trace_export.hpp"

#include "app/gui/traces/trace_views.hpp"
#include "solverscope/error.hpp"
#include "widgets/timeline/time_scale.hpp"

#include <algorithm>

namespace solverscope {
namespace {

Figure chosenTimeline(const TraceStack& stack, const TraceChoice& choice) {
    Timeline timeline{.traces = timelineTraces(stack), .range = stack.window};
    const TimeSlice extent = timeline.extent();
    const TimeSlice usual = withMargins(repetitionSlice(stack).value_or(extent));
    timeline.view = confined(choice.view.value_or(usual), extent);
    if (choice.find.isEmpty()) {
        return stackFigure(stack, timeline, {});
    }
    for (TimelineTrace& trace : timeline.traces) {
        trace.highlight = std::make_shared<EventSubset>(
            subsetOf(*trace.index, eventsNamed(trace.index->trace(), choice.find.toStdString())));
    }
    return stackFigure(stack, timeline, searchCaption(choice.find));
}

} // namespace

bool exportsTraces(const Invocation& call) {
    const auto traces = std::ranges::count_if(call.paths, isTracePath);
    if (traces == 0 && (call.view == "timeline" || call.view == "diff")) {
        throw Error(call.paths.front().toStdString() + ": not a trace file, which the view '" +
                    call.view.toStdString() + "' needs; evidence has its own in captures/");
    }
    if (traces > 0 && traces < call.paths.size()) {
        throw Error("--export takes traces or evidence folders, not both");
    }
    if (traces == 0 && call.traces != TraceChoice()) {
        throw Error(
            "--range, --whole, --repetition, --origin, --view, --count, --find, --label and "
            "--warn are for traces, not for evidence");
    }
    if (traces > 0 && (!call.reference.isEmpty() || call.choice.filter != RowFilter())) {
        throw Error("--reference, --filter, --hide and --losses are for evidence, not for traces");
    }
    return traces > 0;
}

Figure traceFigure(const Invocation& call) {
    const bool table = call.view.startsWith("table:");
    if (!table && call.view != "timeline" && call.view != "diff" && call.view != "lifecycle") {
        throw Error("unknown view '" + call.view.toStdString() +
                    "' of traces; choose from timeline, diff, lifecycle, table:NAME");
    }
    if (call.view == "diff" || call.paths.size() > 1) {
        requireDiffable(call.paths.size());
    }
    TraceStack stack;
    for (const TraceSource& source : labelled(sourcesAt(call.paths), call.traces)) {
        stack.traces.push_back({loadTrace(source)});
    }
    applyChoice(call.traces, stack);
    if (call.view == "timeline") {
        return chosenTimeline(stack, call.traces);
    }
    const TraceDiff analysis = analyseStack(stack);
    const auto only = stack.traces.size() == 1 ? std::optional<std::size_t>(0) : std::nullopt;
    const std::string name = table ? call.view.section(':', 1).toStdString() : kMainDiffTable;
    const View view = call.view == "lifecycle" ? View(traceLifecycleChart(stack, analysis))
                                               : standaloneTable(stack, analysis, only, name);
    return figureOf(chosenView(view, call.choice, {}));
}

} // namespace solverscope
