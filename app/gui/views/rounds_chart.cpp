#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/analysis/rounds.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {
namespace {

/// `before` is how many rounds the row's earlier processes took.
ChartMark processMark(const MedianRow& row, const ProcessRounds& process, double before) {
    ChartMark mark = failureMark(row);
    const auto median = row.processMediansMs.find(process.block);
    const bool accepted = row.gatePassed && median != row.processMediansMs.end();
    for (const double milliseconds : process.milliseconds) {
        mark.points.push_back(
            {++before, milliseconds, accepted ? PointKind::Dot : PointKind::Cross, "Time (ms)"});
    }
    QString summary =
        QString("Block %1: %2 rounds").arg(process.block).arg(process.milliseconds.size());
    if (accepted) {
        mark.state = MarkState::Result;
        mark.value = median->second;
        summary += ", median " + figureText(median->second) + " ms";
    }
    if (process.drift) {
        summary += "; later half over earlier half: " + figureText(*process.drift);
    }
    addDetails(mark, {summary});
    return mark;
}

} // namespace

Chart roundsChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    ChartBuilder builder(
        {.title = "Every round, process after process",
         .axisLabel = "round",
         .scale = AxisScale::Count,
         .keys = {evidence.campaign.paired()
                      ? "A level is a block's median."
                      : "A dashed line starts a fresh process; a level is a process's median."},
         .caption =
             "Raw samples in the order taken, with no outlier removed; each panel has its own "
             "logarithmic axis. Untraced wall time on " +
             toQt(hardwareOf(evidence)) + ".",
         .whenEmpty = "No block has finished.",
         .vertical = VerticalAxis{.label = QString("time per %1 (ms)").arg(unitOfWork(evidence))}});
    auto rounds = roundsByRow(evidence);
    for (const MedianRow& row : medianRows(evidence)) {
        const auto [heading, step] = stepOf(evidence.campaign, row.device, row.key);
        const ChartBuilder::Place place{toQt(row.key.caseName) + " · " + heading,
                                        toQt(row.key.candidate) + " · " + step,
                                        toQt(label(row.key))};
        double before = 0;
        for (const ProcessRounds& process : rounds[row.key]) {
            ChartMark mark = processMark(row, process, before);
            if (mark.state == MarkState::Failed) {
                builder.addKey("✕ Not accepted.");
            }
            builder.add(place, std::move(mark),
                        std::vector(before > 0 && !evidence.campaign.paired() ? 1 : 0,
                                    ChartGuide{Qt::Vertical, before + 0.5}));
            before += static_cast<double>(process.milliseconds.size());
        }
        if (!row.problems.empty()) {
            builder.add(place, failureMark(row));
        }
    }
    return builder.finish();
}

} // namespace solverscope
