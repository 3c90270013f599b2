#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {

Chart scopesChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    ChartBuilder builder({.title = "Time per solve",
                          .axisLabel = "median time (ms)",
                          .scale = AxisScale::Amount,
                          .keys = {"Shorter is faster. Whiskers: min–max of the processes."},
                          .caption = toQt(mediansCaption(evidence)),
                          .whenEmpty = "No block has finished."});
    for (const MedianRow& row : medianRows(evidence)) {
        const auto [heading, step] =
            stepOf(evidence.campaign.plan, row.device, row.key.configuration);
        ChartMark mark = medianMark(row);
        mark.row = step;
        if (mark.state == MarkState::Doubtful) {
            builder.addKey("? One of its processes was lost.");
        }
        const QString caseName = toQt(row.key.caseName);
        builder.add({heading, caseName, nameOf(row.device) + caseName}, std::move(mark));
    }
    return builder.finish();
}

} // namespace solverscope
