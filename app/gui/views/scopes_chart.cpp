#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {

Chart scopesChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    const std::vector<MedianRow> rows = medianRows(evidence);
    const bool phases = timesSetup(rows);
    ChartBuilder builder(
        {.title = QString("Time per ") + unitOfWork(evidence) + (phases ? ", and the set-up" : ""),
         .axisLabel = "median time (ms)",
         .scale = AxisScale::Amount,
         .keys = {"Shorter is faster. Whiskers: min–max of the processes."},
         .caption = toQt(mediansCaption(evidence)),
         .whenEmpty = "No block has finished."});
    const auto add = [&](const MedianRow& row, ChartMark mark) {
        const auto [heading, step] = stepOf(evidence.campaign, row.device, row.key);
        mark.row = mark.row.isEmpty() ? step : phaseStep(step, mark.row);
        if (mark.state == MarkState::Doubtful) {
            builder.addKey("? One of its processes was lost.");
        }
        const QString caseName = toQt(row.key.caseName);
        builder.add({heading, caseName, nameOf(row.device) + caseName}, std::move(mark));
    };
    for (const MedianRow& row : rows) {
        ChartMark mark = medianMark(row);
        if (phases && evidence.campaign.plan.scopes.size() == 1) {
            mark.row = "solve";
        }
        add(row, std::move(mark));
    }
    // The set-ups come before all the sums, whichever solver is the first.
    for (const bool timed : {true, false}) {
        for (const MedianRow& row : rows) {
            if (phases && row.setupMs.has_value() == timed) {
                for (ChartMark& mark : setupMarks(row)) {
                    add(row, std::move(mark));
                }
            }
        }
    }
    return builder.finish();
}

} // namespace solverscope
