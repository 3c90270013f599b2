#include "app/gui/startup/view_export.hpp"

#include "app/gui/scene/scene_figure.hpp"
#include "solverscope/error.hpp"

#include <algorithm>

namespace solverscope {

Figure exportedFigure(const Invocation& call, const std::function<void(const std::string&)>& warn) {
    const FigureRequest request{call.view, call.choice.table, 0, warn};
    const auto traces = std::ranges::count_if(call.paths, isTracePath);
    if (traces > 0 && traces < call.paths.size()) {
        throw Error("--export takes traces or evidence folders, not both");
    }
    if (traces > 0) {
        if (!call.reference.isEmpty() || call.choice.filter != RowFilter()) {
            throw Error(
                "--reference, --filter, --hide and --losses are for evidence, not for traces");
        }
        return traceFigure(
            {.traces = labelled(sourcesAt(call.paths), call.traces), .traceChoice = call.traces},
            request);
    }
    if (call.view != "lifecycle" && traceViewNames().contains(call.view)) {
        throw Error(call.paths.front().toStdString() + ": not a trace file, which the view '" +
                    call.view.toStdString() + "' needs; evidence has its own in captures/");
    }
    if (call.traces != TraceChoice()) {
        throw Error("--range and the other options of traces are for traces, not for evidence");
    }
    return evidenceFigure(
        {.folders = call.paths, .reference = call.reference, .filter = call.choice.filter},
        request);
}

} // namespace solverscope
