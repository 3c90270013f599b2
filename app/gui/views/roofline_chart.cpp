#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/analysis/throughput.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/result_tables.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {

Chart rooflineChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    // CG's intensity lies between these, whatever the matrix.
    constexpr std::array kRoofIntensities{0.09, 0.3};
    ChartBuilder builder(
        {.title = "Modelled roofline",
         .axisLabel = "operations for each byte",
         .scale = AxisScale::Log,
         .keys = {"The line is the limit that memory sets. Both axes are logarithmic."},
         .caption = toQt(rooflineCaption(evidence)),
         .whenEmpty = toQt(rooflineTable(evidence).whenEmpty),
         .vertical = VerticalAxis{.label = "GFLOP/s"}});
    std::set<std::pair<QString, QString>> roofed;
    for (const MedianRow& row : solverRows(evidence)) {
        const auto [perIteration, bytes, copy, flops] = throughputOf(evidence.campaign, row);
        if (!flops || !(bytes > 0)) {
            continue;
        }
        const auto [heading, step] = stepOf(evidence.campaign, row.device, row.key);
        const ChartBuilder::Place place{heading, step, nameOf(row.device)};
        ChartMark mark = medianMark(row);
        mark.value.reset();
        mark.range.reset();
        mark.points = {{*flops / *bytes, *flops / 1e9, PointKind::Marker, "GFLOP/s"}};
        if (copy) {
            addDetails(mark, {"Share of the roof: " + figureText(*bytes / *copy)});
        }
        builder.add(place, std::move(mark));
        if (copy && roofed.emplace(heading, step).second) {
            ChartMark roof{.candidate = "copy bandwidth",
                           .details = "The roof: " + figureText(*copy / 1e9) + " GB/s in a copy"};
            for (const double intensity : kRoofIntensities) {
                roof.points.push_back({intensity, intensity * *copy / 1e9});
            }
            builder.add(place, std::move(roof));
        }
    }
    return builder.finish();
}

} // namespace solverscope
