#include "profiler/report/tables/trend_tables.hpp"

#include "profiler/json/codec.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/tables/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

std::vector<Metric> trendColumns() {
    using namespace metric;
    return afterKeyColumns(
        {{"run", "Run", "", Text, "The evidence folder."},
         {"started", "Started", "", Text, "When the run began, in UTC."},
         {"labels", "Labels", "", Text, "What --label has stored about the measured code."},
         kMedian,
         kMin,
         kMax,
         {"over_baseline", "B/A", "", Significant, "Of an A/B, whose side B the times are from."},
         {"change", "Change", "", Significant,
          "At the first run after a change: the new level divided by the old."},
         kProblem,
         {"hardware", "Hardware", "", Text, "Runs on different hardware are never compared."},
         {"input", "Input", "", Text, "What was measured, where that differs between the runs."}});
}

std::set<std::string> hardwareIn(const Trend& trend) {
    std::set<std::string> kinds;
    for (const TrendSeries& series : trend.series) {
        kinds.insert(series.hardware);
    }
    return kinds;
}

bool hasOtherInputs(const Trend& trend, const TrendSeries& series) {
    return std::ranges::any_of(trend.series, [&](const TrendSeries& other) {
        return other.key == series.key && other.input != series.input;
    });
}

void addSeriesRows(Table& table, const Trend& trend, const TrendSeries& series,
                   bool namesHardware) {
    const Cell hardware = namesHardware ? Cell(series.hardware) : Cell();
    const Cell input = hasOtherInputs(trend, series) ? Cell(series.input) : Cell();
    std::map<std::size_t, TableRow> byRun;
    const auto add = [&](std::size_t index, const TrendPoint* point, const Cell& problem) {
        const Evidence& run = *trend.runs[index];
        const auto time = point != nullptr ? std::optional(point->timeMs) : std::nullopt;
        byRun[index] = {
            afterKeyCells(
                series.key,
                {run.name, run.campaign.started,
                 run.campaign.labels.empty() ? Cell() : Cell(runText(run)),
                 spreadCell(time, &Spread::median), spreadCell(time, &Spread::min),
                 spreadCell(time, &Spread::max),
                 point != nullptr && point->baseline ? Cell(point->baseline->ratio) : Cell(),
                 point != nullptr ? toCell(point->change) : Cell(), problem, hardware, input}),
            point == nullptr    ? RowMark::Failed
            : point->change > 1 ? RowMark::Loss
                                : RowMark::None};
    };
    for (const TrendPoint& point : series.points) {
        add(point.run, &point, {});
    }
    for (const TrendFailure& failure : series.failures) {
        add(failure.run, nullptr, sentences(failure.problems));
    }
    for (auto& [run, row] : byRun) {
        table.rows.push_back(std::move(row));
    }
}

} // namespace

std::string runText(const Evidence& run) {
    return run.campaign.labels.empty() ? run.name : settingsText(run.campaign.labels);
}

Table trendTable(const Trend& trend) {
    const std::set<std::string> hardware = hardwareIn(trend);
    Table table{.name = "trend",
                .title = "Trend",
                .caption = fmt::format(
                    "Each time is the median of a run's process medians. A change is a shift of at "
                    "least {} that exceeds the noise, lasts for two runs, and is not shared by the "
                    "controls. It is no verdict. Measured on {}.",
                    percentText(trend.smallestChange), fmt::join(hardware, ", and on ")),
                .columns = trendColumns(),
                .whenEmpty = "No trend: it needs several evidence folders."};
    for (const TrendSeries& series : trend.series) {
        addSeriesRows(table, trend, series, hardware.size() > 1);
    }
    return table;
}

std::vector<std::string> trendHeadlines(const Trend& trend) {
    const std::size_t kinds = hardwareIn(trend).size();
    std::vector<std::string> all;
    std::size_t longest = 0;
    std::size_t failures = 0;
    for (const TrendSeries& series : trend.series) {
        longest = std::max(longest, series.points.size());
        failures += series.failures.size();
        for (std::size_t i = 1; i < series.points.size(); ++i) {
            if (const auto change = series.points[i].change) {
                all.push_back(fmt::format(
                    "{} takes {:.0f}% {} time from {} on{}. The run before that is {}.",
                    label(series.key), 100 * std::abs(*change - 1), *change > 1 ? "more" : "less",
                    runText(*trend.runs[series.points[i].run]),
                    kinds > 1 ? ", with " + series.hardware : "",
                    runText(*trend.runs[series.points[i - 1].run])));
            }
        }
    }
    if (all.empty()) {
        all.push_back(longest < 4 ? "No row has the four runs that are needed to find a change."
                                  : fmt::format("No change of {} or more stands out in {}.",
                                                percentText(trend.smallestChange),
                                                counted(trend.runs.size(), "run")));
    }
    if (kinds > 1) {
        all.push_back(
            fmt::format("The rows are from {} kinds of hardware, which are kept apart.", kinds));
    }
    if (failures > 0) {
        all.push_back(counted(failures, "result") + " failed, and entered no trend.");
    }
    return all;
}

std::string trendJson(const Trend& trend) {
    const JsonValue table = parseJson(render(trendTable(trend), OutputFormat::Json));
    JsonValue changes = JsonValue::array();
    std::size_t firstRow = 0;
    for (const TrendSeries& series : trend.series) {
        for (std::size_t i = 1; i < series.points.size(); ++i) {
            const TrendPoint& point = series.points[i];
            if (!point.change) {
                continue;
            }
            JsonValue& change = changes.emplace_back();
            for (const Metric& column : afterKeyColumns({})) {
                const std::string key(column.key);
                change[key] = table["rows"][firstRow][key];
            }
            change.update(
                {{"ratio", *point.change},
                 {"labels", toJson(trend.runs[point.run]->campaign.labels)},
                 {"labels_before", toJson(trend.runs[series.points[i - 1].run]->campaign.labels)},
                 {"run", trend.runs[point.run]->name},
                 {"hardware", series.hardware}});
        }
        firstRow += series.points.size() + series.failures.size();
    }
    return dumpJson(versioned("solverscope-trend", 1,
                              {{"changes", changes},
                               {"headlines", trendHeadlines(trend)},
                               {"caption", table["caption"]},
                               {"columns", table["columns"]},
                               {"rows", table["rows"]}}),
                    1) +
           "\n";
}

} // namespace solverscope
