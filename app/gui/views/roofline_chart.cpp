#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/analysis/throughput.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/result_tables.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {
namespace {

ChartMark roofMark(double bytesPerSecond) {
    ChartMark roof{.candidate = "copy bandwidth",
                   .details = "The roof: " + figureText(bytesPerSecond / 1e9) + " GB/s in a copy"};
    // CG's intensity lies between these, whatever the matrix.
    for (const double intensity : {0.09, 0.3}) {
        roof.points.push_back({intensity, intensity * bytesPerSecond / 1e9});
    }
    return roof;
}

} // namespace

Chart rooflineChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    ChartBuilder builder(
        {.title = "Modelled roofline",
         .axisLabel = "operations for each byte",
         .scale = AxisScale::Log,
         .keys = {"The line is the limit that memory sets. Both axes are logarithmic."},
         .caption = toQt(rooflineCaption(evidence)),
         .whenEmpty = toQt(rooflineTable(evidence).whenEmpty),
         .vertical = VerticalAxis{.label = "GFLOP/s"}});
    // A roof bears the names of its rows, so a filter keeps it with any of them.
    std::map<std::pair<QString, QString>, std::pair<ChartBuilder::Place, ChartMark>> roofs;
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
            ChartMark& roof =
                roofs.try_emplace({heading, step}, place, roofMark(*copy)).first->second.second;
            roof.names.insert(roof.names.end(), mark.names.begin(), mark.names.end());
        }
        builder.add(place, std::move(mark));
    }
    for (auto& [panel, roof] : roofs) {
        builder.add(roof.first, std::move(roof.second));
    }
    return builder.finish();
}

} // namespace solverscope
