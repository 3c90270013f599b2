#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace solverscope {

Chart scalingChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    ChartBuilder builder(
        {.title = "Time against problem size",
         .axisLabel = "unknowns, n",
         .scale = AxisScale::Log,
         .keys = {"Both axes are logarithmic. Whiskers: min–max of the processes."},
         .caption = toQt(mediansCaption(evidence)),
         .notes = {"Lines only guide the eye: the cases also differ in their iterations."},
         .whenEmpty = whyNoSolverRows(evidence),
         .vertical = VerticalAxis{.label = "median time (ms)", .joinsMarks = true}});
    const Campaign& campaign = evidence.campaign;
    const std::vector<MedianRow> rows = solverRows(evidence);
    std::vector<std::size_t> bySize(rows.size());
    std::iota(bySize.begin(), bySize.end(), 0);
    std::ranges::sort(bySize, {}, [&](std::size_t index) {
        const CaseInfo& info = *campaign.findCase(rows[index].key.caseName);
        return std::tuple(info.format, info.n, index);
    });
    const auto add = [&](const MedianRow& row, ChartMark mark) {
        const CaseInfo& info = *campaign.findCase(row.key.caseName);
        addDetails(mark, {QString("n: %1; stored entries: %2").arg(info.n).arg(info.nnz)});
        if (const auto median = std::exchange(mark.value, std::nullopt)) {
            mark.points = {{static_cast<double>(info.n), *median, PointKind::Marker}};
        } else {
            mark.label += ": " + toQt(info.name);
        }
        const auto [heading, step] = stepOf(campaign, row.device, row.key);
        const QString panel = mark.row.isEmpty() ? step : phaseStep(step, mark.row);
        const QString format = info.format == Format::Dense ? "dense" : "sparse";
        builder.add({heading + " · " + format, panel, nameOf(row.device) + format},
                    std::move(mark));
    };
    for (const std::size_t index : bySize) {
        add(rows[index], medianMark(rows[index]));
    }
    if (timesSetup(rows)) {
        for (const std::size_t index : bySize) {
            for (ChartMark& mark : setupMarks(rows[index])) {
                add(rows[index], std::move(mark));
            }
        }
    }
    return builder.finish();
}

} // namespace solverscope
