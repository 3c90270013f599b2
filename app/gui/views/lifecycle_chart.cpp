#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/analysis/lifecycle_rows.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>

namespace solverscope {
namespace {

/// The rarer calls get a panel only if some row makes them.
std::vector<Lifecycle> plottedCalls(const std::vector<LifecycleRow>& rows) {
    using enum Lifecycle;
    std::vector calls{Malloc, Free, Memcpy, StreamSync, DeviceSync, EventSync, Launch, GraphLaunch};
    std::erase_if(calls, [&](Lifecycle what) {
        return (what == EventSync || what == GraphLaunch) &&
               std::ranges::none_of(rows, [&](const auto& row) { return row.totals[what] > 0; });
    });
    return calls;
}

ChartMark countMark(const LifecycleRow& row, Lifecycle what) {
    ChartMark mark{.candidate = toQt(row.key.candidate), .names = {rowName(row.key)}};
    const Metric counted = metric::lifecycle(what);
    QStringList details{toQt(label(row.key))};
    if (!row.gatePassed) {
        mark.state = MarkState::Failed;
        mark.label = "✕ failed";
    } else if (const auto count = row.perSolve(what)) {
        mark.state = row.healthy ? MarkState::Result : MarkState::Doubtful;
        mark.value = count;
        mark.label = figureText(*count, Notation::Count) + (row.healthy ? "" : " ?");
        details << QString("%1: %2 per solve; %3 in %4 captured solves")
                       .arg(toQt(counted.title), figureText(*count, Notation::Count))
                       .arg(*row.totals[what])
                       .arg(row.repetitions)
                << toQt(counted.meaning);
    } else {
        mark.state = MarkState::Missing;
        mark.label = "unknown";
        details << toQt(counted.title) + ": this capture cannot say";
    }
    details << QString("Gate %1; the trace is %2")
                   .arg(row.gatePassed ? "passed" : "not passed",
                        row.healthy ? "healthy" : "unhealthy");
    mark.details = (details + toQt(row.problems)).join('\n');
    return mark;
}

} // namespace

Chart lifecycleChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    ChartBuilder builder({.title = QString("CUDA calls per ") + unitOfWork(evidence),
                          .axisLabel = QString("per ") + unitOfWork(evidence),
                          .scale = AxisScale::Count,
                          .caption = toQt(lifecycleCaption(evidence)),
                          .whenEmpty = "No captures: they need a GPU candidate, and a plan with "
                                       "captures turned on (--capture)."});
    const std::vector<LifecycleRow> rows = lifecycleRows(evidence);
    const std::vector<Lifecycle> calls = plottedCalls(rows);
    for (const LifecycleRow& row : rows) {
        const QString caseName = toQt(row.key.caseName);
        const auto [heading, step] = stepOf(evidence.campaign, Device::Gpu, row.key);
        for (const Lifecycle what : calls) {
            ChartMark mark = countMark(row, what);
            mark.row = step;
            if (mark.state == MarkState::Doubtful) {
                builder.addKey("? Unhealthy capture: the count may be wrong.");
            }
            builder.add({.heading = caseName + " · " + heading,
                         .panel = toQt(metric::lifecycle(what).title).toLower(),
                         .axis = QString("%1 %2").arg(nameOf(what), caseName)},
                        std::move(mark));
        }
    }
    return builder.finish();
}

} // namespace solverscope
