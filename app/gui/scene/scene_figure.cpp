#include "app/gui/scene/scene_figure.hpp"

#include "app/gui/pictures/picture_figures.hpp"
#include "app/gui/traces/kernel_colours.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "app/gui/views/view_choice.hpp"
#include "profiler/evidence/reader.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"
#include "widgets/timeline/time_scale.hpp"

#include <algorithm>

namespace solverscope {
namespace {

Figure chosenTimeline(TraceStack stack, const TraceChoice& choice) {
    if (choice.colourByName) {
        colourByName(stack);
    }
    Timeline timeline{.traces = timelineTraces(stack), .range = stack.window};
    const TimeSlice extent = timeline.extent();
    const TimeSlice usual = withMargins(repetitionSlice(stack).value_or(extent));
    timeline.view = confined(choice.view.value_or(usual), extent);
    for (std::size_t i = 0; i < timeline.traces.size(); ++i) {
        TimelineTrace& trace = timeline.traces[i];
        if (choice.rows.contains(i)) {
            trace.rows = choice.rows.at(i);
            trace.completeRows();
        }
        if (!choice.find.isEmpty()) {
            trace.highlight = std::make_shared<EventSubset>(
                subsetOf(*trace.index, eventsNamed(trace.index->trace(), choice.find.toStdString()),
                         trace.kernelColours()));
        }
    }
    return stackFigure(stack, timeline, choice.find.isEmpty() ? "" : searchCaption(choice.find));
}

Figure figureOfFirstRows(View view, std::size_t most) {
    if (auto* table = std::get_if<Table>(&view); table && most > 0 && table->rows.size() > most) {
        table->caption += " The first " + std::to_string(most) + " of " +
                          std::to_string(table->rows.size()) + " rows are shown.";
        table->rows.resize(most);
    }
    return figureOf(view);
}

Figure countedFigure(const Counted& counted, const TraceChoice& choice,
                     const FigureRequest& request) {
    const QString& view = request.view;
    const bool several = counted->stack.traces.size() > 1;
    if (view == "diff" || view == "statistics" || view.startsWith("table:")) {
        const QString name = view == "diff"           ? kMainDiffTable
                             : view != "statistics"   ? view.section(':', 1)
                             : choice.table.isEmpty() ? kMainStatsTable
                                                      : choice.table;
        const auto trace =
            several && view != "statistics" ? std::nullopt : std::optional(choice.subjectTrace());
        return figureOfFirstRows(
            withShortKernelNames(
                *counted,
                chosenFrom(standaloneTable(*counted, trace, name.toStdString()), request.table)),
            request.mostRows);
    }
    if (view == "flame") {
        const FlameChoice flame = choice.subject.isEmpty()
                                      ? FlameChoice{several ? 1U : 0U, several, choice.bottomUp}
                                      : FlameChoice{choice.subjectTrace(),
                                                    choice.subject.endsWith("-A"), choice.bottomUp};
        return flameFigure(counted, std::make_shared<FlameTree>(flameTree(*counted, flame)));
    }
    return view == "summary"     ? summaryFigure(counted)
           : view == "histogram" ? histogramFigure(counted, kernelNamed(*counted, choice.kernel))
           : view == "ranks"     ? ranksFigure(counted)
           : view == "lifecycle" ? figureOf(traceLifecycleChart(counted->stack, counted->analysis))
                                 : sentencesFigure(counted, view);
}

} // namespace

QStringList traceViewNames() {
    return QStringList{"timeline", "lifecycle"} + traceTabNames();
}

Figure traceFigure(const Scene& scene, const FigureRequest& request) {
    const QString& view = request.view;
    const bool table = view.startsWith("table:") || view == "diff" || view == "statistics";
    if (!table && !traceViewNames().contains(view)) {
        throw Error(("unknown view '" + view + "' of traces; choose from " +
                     traceViewNames().join(", ") + ", table:NAME")
                        .toStdString());
    }
    if (!table && (!request.table.columns.empty() || !request.table.sortBy.empty())) {
        throw Error("--columns and --sort need a table, such as table:kernels");
    }
    if (view == "diff" || view == "why" || scene.traces.size() > 1) {
        requireDiffable(scene.traces.size());
    }
    TraceStack stack;
    for (const TraceSource& source : scene.traces) {
        stack.traces.push_back({loadTrace(source)});
    }
    applyChoice(scene.traceChoice, stack);
    return view == "timeline" ? chosenTimeline(stack, scene.traceChoice)
                              : countedFigure(countStack(stack), scene.traceChoice, request);
}

Figure evidenceFigure(const Scene& scene, const FigureRequest& request) {
    std::vector<Evidence> folders;
    for (const QString& path : scene.folders) {
        folders.push_back(readEvidence(path.toStdString()));
        for (const std::string& problem : folders.back().problems) {
            if (request.warn) {
                request.warn("damaged: " + problem);
            }
        }
    }
    ReportOptions options;
    if (!scene.reference.isEmpty()) {
        options.reference = scene.reference.toStdString();
    }
    const View view = buildView(request.view.toStdString(), folders, options);
    FacetValues values = facetValuesOf(buildTable("medians", folders));
    for (const auto& [facet, value] : scene.filter.hidden) {
        if (std::ranges::count(values[facet], value) == 0 && request.warn) {
            throw Error(QString("--hide: no row has the %1 '%2'; there are: %3")
                            .arg(nameOf(facet), toQt(value), toQt(values[facet]).join(", "))
                            .toStdString());
        }
    }
    return figureOfFirstRows(
        chosenView(view, {scene.filter, request.table}, flaggedRowsOf(folders, options)),
        request.mostRows);
}

} // namespace solverscope
