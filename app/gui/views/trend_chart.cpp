#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/report/tables/trend_tables.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {
namespace {

ChartMark runMark(const Evidence& run, const TrendSeries& series) {
    return {.candidate = toQt(series.key.candidate),
            .details = QStringList{toQt(label(series.key)), toQt(runText(run)),
                                   toQt(run.name + ", started " + run.campaign.started)}
                           .join('\n')};
}

void addSeries(ChartBuilder& builder, const Trend& trend, const TrendSeries& series) {
    const QString name = toQt(label(series.key));
    const ChartBuilder::Place place{toQt(series.hardware),
                                    name + " · " + toQt(series.input).section(',', 0, 0),
                                    name + toQt(series.hardware + series.input)};
    for (const TrendPoint& point : series.points) {
        const Evidence& run = *trend.runs[point.run];
        const auto x = static_cast<double>(point.run + 1);
        ChartMark mark = runMark(run, series);
        if (point.baseline) {
            ChartMark baseline = mark;
            baseline.candidate = "baseline";
            baseline.points = {{x, point.baseline->timeMs, PointKind::Marker, "A (ms)"}};
            builder.add(place, std::move(baseline));
            addDetails(mark, {"B/A: " + figureText(point.baseline->ratio)});
        }
        mark.points = {{x, point.timeMs.median, PointKind::Marker, "Median (ms)"}};
        mark.range = {point.timeMs.min, point.timeMs.max};
        std::vector<ChartGuide> guides;
        if (point.change) {
            guides.push_back({Qt::Vertical, x - 0.5,
                              QString::asprintf("%+.0f%%: ", 100 * (*point.change - 1)) +
                                  toQt(runText(run)).left(24)});
        }
        builder.add(place, std::move(mark), guides);
    }
    for (const TrendFailure& failure : series.failures) {
        ChartMark mark = runMark(*trend.runs[failure.run], series);
        mark.state = MarkState::Failed;
        mark.label = QString("✕ run %1 failed").arg(failure.run + 1);
        addDetails(mark, toQt(failure.problems));
        builder.add(place, std::move(mark));
    }
}

} // namespace

Chart trendChart(std::span<const Evidence> folders) {
    const Trend trend = folders.size() > 1 ? trendOf(folders) : Trend{};
    const Table table = trendTable(trend);
    ChartBuilder builder(
        {.title = "Time from run to run",
         .axisLabel = "run, in the order of their starts",
         .scale = AxisScale::Count,
         .keys = {"A dashed line marks a change. Whiskers: min–max of the processes."},
         .caption = toQt(table.caption),
         .notes = toQt(trendHeadlines(trend)),
         .whenEmpty = toQt(table.whenEmpty),
         .vertical = VerticalAxis{.label = "median time (ms)", .joinsMarks = true},
         .wholeTicks = true});
    for (const TrendSeries& series : trend.series) {
        addSeries(builder, trend, series);
    }
    return builder.finish();
}

} // namespace solverscope
