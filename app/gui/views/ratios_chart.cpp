#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/analysis/ratios.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/result_tables.hpp"
#include "widgets/style/text.hpp"

#include <map>

namespace solverscope {
namespace {

ChartMark ratioMark(const MedianRow& row, const RatioRow* ratio) {
    ChartMark mark = failureMark(row);
    mark.row = toQt(row.key.caseName);
    QStringList details;
    if (ratio != nullptr) {
        mark.state = ratio->loss() ? MarkState::Loss : MarkState::Result;
        mark.value = ratio->ratio;
        mark.range = {ratio->minRatio, ratio->maxRatio};
        mark.label = figureText(ratio->ratio) + (ratio->loss() ? " loss" : "");
        details << QString("Ratio: %1%2; blocks from %3 to %4")
                       .arg(figureText(ratio->ratio), ratio->loss() ? ", a loss" : "",
                            figureText(ratio->minRatio), figureText(ratio->maxRatio))
                << QString("%1 ms against %2 ms for %3, whose iterations/matvecs are %4")
                       .arg(figureText(ratio->nativeMs), figureText(ratio->referenceMs),
                            toQt(ratio->reference), toQt(workText(ratio->referenceWork)));
    } else if (row.gatePassed) {
        mark.state = MarkState::Missing;
        mark.label = "no accepted reference";
        details << "No ratio: the reference did not run in these blocks, or it failed.";
    }
    addDetails(mark, details);
    return mark;
}

} // namespace

Chart ratiosChart(const Evidence& evidence, const ReportOptions& options) {
    ChartBuilder builder(
        {.title = "Native time over reference time",
         .axisLabel = "time ratio (log scale)",
         .scale = AxisScale::Ratio,
         .keys =
             {"Left of 1 is faster; the shaded side is a loss. Whiskers: min–max of the blocks."},
         .caption = toQt(ratiosCaption(evidence)),
         .whenEmpty = toQt(ratiosTable(evidence, {}).whenEmpty)});
    const std::vector<MedianRow> rows = medianRows(evidence);
    const std::vector<RatioRow> ratios = chosenRatios(evidence, options);
    if (ratios.empty()) {
        return builder.finish();
    }
    std::map<std::pair<RowKey, QString>, const RatioRow*> ratioOfPair;
    std::map<Device, QStringList> references;
    for (const RatioRow& ratio : ratios) {
        ratioOfPair[{ratio.key, toQt(ratio.reference)}] = &ratio;
        QStringList& known =
            references[evidence.campaign.findCandidate(ratio.key.candidate)->device];
        if (!known.contains(toQt(ratio.reference))) {
            known << toQt(ratio.reference);
        }
    }
    for (const MedianRow& row : rows) {
        const auto [heading, step] =
            stepOf(evidence.campaign.plan, row.device, row.key.configuration);
        for (const QString& reference :
             references.try_emplace(row.device, QString()).first->second) {
            if (row.role == Role::Native && toQt(row.key.candidate) != reference) {
                builder.add(
                    {heading + (reference.isEmpty() ? "" : " · against " + reference), step},
                    ratioMark(row, ratioOfPair[{row.key, reference}]));
            }
        }
    }
    return builder.finish();
}

} // namespace solverscope
