#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/report/tables/break_even_table.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace solverscope {
namespace {

/// Whole numbers of solves, evenly spread on a logarithmic axis until well after the last crossing.
std::set<double> plottedSolves(const BreakEven& one, int tunedSolves) {
    constexpr int kStepsPerDecade = 20;
    std::set<double> solves{static_cast<double>(tunedSolves)};
    for (const CostLine* winner : one.winners()) {
        solves.insert(static_cast<double>(*winner->winsFrom));
    }
    const int decades = std::max(2, static_cast<int>(std::ceil(std::log10(4 * *solves.rbegin()))));
    for (int step = 0; step <= decades * kStepsPerDecade; ++step) {
        solves.insert(std::round(std::pow(10, static_cast<double>(step) / kStepsPerDecade)));
    }
    return solves;
}

ChartMark costMark(const MedianRow& row, const CostLine& line, const std::set<double>& solves) {
    ChartMark mark = failureMark(row);
    mark.state = MarkState::Result;
    mark.label = toQt(line.name) + (row.problems.empty() ? "" : " ?");
    for (const double count : solves) {
        mark.points.push_back({count, line.totalMs(count), PointKind::Line, "Total (ms)"});
    }
    QStringList details{QString("Set-up: %1 ms; each solve: %2 ms")
                            .arg(figureText(line.setupMs), figureText(line.solveMs))};
    if (line.winsFrom) {
        const auto count = static_cast<double>(*line.winsFrom);
        mark.points.push_back({count, line.totalMs(count), PointKind::Marker, "Total (ms)"});
        details << QString("The fastest from solve %1").arg(*line.winsFrom);
    }
    addDetails(mark, details);
    return mark;
}

std::vector<ChartGuide> crossingGuides(const BreakEven& one) {
    std::vector<ChartGuide> guides;
    for (const CostLine* winner : one.winners()) {
        if (*winner->winsFrom > 1) {
            guides.push_back({Qt::Vertical, static_cast<double>(*winner->winsFrom),
                              QString("from solve %1").arg(*winner->winsFrom)});
        }
    }
    return guides;
}

} // namespace

Chart breakEvenChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    const Table table = breakEvenTable(evidence);
    ChartBuilder builder(
        {.title = "Total time against the number of solves",
         .axisLabel = "solves, after one set-up",
         .scale = AxisScale::Log,
         .keys = {"The lowest line wins, from its marker on. Both axes are logarithmic."},
         .caption = toQt(table.caption),
         .notes = toQt(table.notes),
         .whenEmpty = toQt(table.whenEmpty),
         .vertical = VerticalAxis{.label = "total time (ms)", .labelsCurves = true},
         .wholeTicks = true});
    const std::vector<MedianRow> rows = medianRows(evidence);
    const int tunedSolves =
        evidence.campaign.tuning ? std::max(1, evidence.campaign.tuning->solves) : 1;
    for (const BreakEven& one : breakEvens(rows)) {
        const QString caseName = toQt(one.caseName);
        const ChartBuilder::Place place{
            caseName, one.lines.size() > 1 ? toQt(breakEvenText(one)) : "", caseName};
        const std::set<double> solves = plottedSolves(one, tunedSolves);
        for (const CostLine& line : one.lines) {
            const MedianRow& row = *std::ranges::find(rows, line.key, &MedianRow::key);
            builder.add(place, costMark(row, line, solves), crossingGuides(one));
        }
        for (const MedianRow& row : rows) {
            if (!row.gatePassed && row.key.caseName == one.caseName &&
                row.key.configuration.scope == Scope::Prepared) {
                ChartMark mark = failureMark(row);
                mark.label += ": " + mark.candidate;
                builder.add(place, std::move(mark));
            }
        }
    }
    return builder.finish();
}

} // namespace solverscope
