#include "profiler/report/tables/cross_tables.hpp"

#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/cells.hpp"
#include "profiler/report/tables/headlines.hpp"
#include "profiler/report/tables/result_tables.hpp"

#include <fmt/core.h>

#include <map>

namespace solverscope {
namespace metric {
namespace {

constexpr Metric kRowCount{"rows", "Rows", "", Integer, "Rows with a ratio."};
constexpr Metric kLower{"lower", "Lower", "", Integer, "Rows whose ratio is below 1."};
constexpr Metric kLossCount{"losses", "Losses", "", Integer, "Rows whose ratio is 1 or more."};
constexpr Metric kGeometricMean{"geometric_mean", "Geom. mean", "", Significant, "The mean ratio."};
constexpr Metric kWorst{"worst_ratio", "Worst", "", Significant, "The highest ratio."};
constexpr Metric kWorstRow{"worst_row", "Worst row", "", Text, "Where the ratio is highest."};
constexpr Metric kAgainst{"against", "Against", "", Text,
                          "The reference, side or folder whose work differs."};
constexpr Metric kOtherWork{"other_work", "Its work", "", Text,
                            "The iterations/matvecs of that reference, side or folder."};
constexpr Metric kOriginal{"original_ms", "Original", "ms", Significant,
                           "The median of process medians in the evidence that was replayed."};
constexpr Metric kOriginalMin{"original_min_ms", "Min", "ms", Significant,
                              "The original's lowest process median."};
constexpr Metric kOriginalMax{"original_max_ms", "Max", "ms", Significant,
                              "The original's highest process median."};
constexpr Metric kReplayed{"median_ms", "Replay", "ms", Significant,
                           "The replay's median of process medians."};
constexpr Metric kReplayRatio{"ratio", "Replay/original", "", Significant,
                              "The ratio of the two medians."};
constexpr Metric kOriginalWork{"original_work", "Orig. work", "", Text,
                               "The original's iterations/matvecs."};

} // namespace
} // namespace metric

namespace {

std::map<RowKey, MedianRow> rowsByKey(const Evidence& evidence) {
    std::map<RowKey, MedianRow> rows;
    for (const MedianRow& row : medianRows(evidence)) {
        rows.emplace(row.key, row);
    }
    return rows;
}

/// A count that one of them does not report is no difference.
bool countsDiffer(const Work& a, const Work& b) {
    return (a.iterations && b.iterations && a.iterations != b.iterations) ||
           (a.matvecs && b.matvecs && a.matvecs != b.matvecs);
}

} // namespace

Table inventoryTable(const Evidence& evidence, const std::vector<RatioRow>& ratios) {
    using namespace metric;
    Table table{.name = "inventory",
                .title = "Rows with a lower native median",
                .caption = ratiosCaption(evidence),
                .columns = {kScope, kMode, kCandidate, kReference, kRowCount, kLower, kLossCount,
                            kGeometricMean, kWorst, kWorstRow},
                .notes = restartSentences(ratios),
                .whenEmpty = ratiosTable(evidence, {}).whenEmpty};
    std::map<Scope, std::vector<RatioRow>> byScope;
    for (const RatioRow& row : ratios) {
        byScope[row.key.configuration.scope].push_back(row);
    }
    for (const auto& [scope, rows] : byScope) {
        for (const RatioSummary& group : summarise(rows)) {
            const RowKey& worst = group.worst.key;
            table.rows.push_back(
                {{toCell(scope), toCell(group.mode), group.candidate, group.reference,
                  toCell(group.rows), toCell(group.rows - group.losses), toCell(group.losses),
                  group.geometricMean, group.worst.ratio,
                  fmt::format("{} ({})", worst.caseName, labelWithoutScope(worst.configuration))},
                 group.losses > 0 ? RowMark::Loss : RowMark::None});
        }
    }
    return table;
}

Table workChangesTable(const Evidence& evidence, const std::vector<RatioRow>& ratios,
                       const Evidence* earlier) {
    Table table{.name = "work-changes",
                .title = "Work changes",
                .caption =
                    withHardware(evidence, "These rows report different iterations/matvecs. Their "
                                           "times are never normalised, and get no verdict."),
                .columns = afterKeyColumns({metric::kWork, metric::kAgainst, metric::kOtherWork}),
                .notes = restartSentences(ratios),
                .whenEmpty = "All compared rows did the same work."};
    const auto addIfChanged = [&](const RowKey& key, const Work& work, const std::string& name,
                                  const Work& other) {
        if (countsDiffer(work, other)) {
            table.rows.push_back({afterKeyCells(key, {workText(work), name, workText(other)})});
        }
    };
    if (earlier != nullptr) {
        auto before = rowsByKey(*earlier);
        for (const MedianRow& row : medianRows(evidence)) {
            if (row.solve && before[row.key].solve) {
                addIfChanged(row.key, row.solve->work, earlier->name, before[row.key].solve->work);
            }
        }
    }
    for (const RatioRow& row : ratios) {
        addIfChanged(row.key, row.work, row.reference, row.referenceWork);
    }
    return table;
}

Table replayTable(const Evidence& original, const Evidence& replay) {
    using namespace metric;
    Table table{.name = "replay",
                .title = "The original and its replay",
                .caption = fmt::format("Each time is the median of the process medians, and gives "
                                       "no verdict. The original ran on {}, and the replay on {}.",
                                       hardwareOf(original), hardwareOf(replay)),
                .columns = afterKeyColumns({kOriginal, kOriginalMin, kOriginalMax, kReplayed, kMin,
                                            kMax, kReplayRatio, kOriginalWork, kWork, kProblem})};
    auto before = rowsByKey(original);
    for (const MedianRow& row : medianRows(replay)) {
        const MedianRow& old = before[row.key];
        table.rows.push_back(
            {afterKeyCells(
                 row.key,
                 {spreadCell(old.timeMs, &Spread::median), spreadCell(old.timeMs, &Spread::min),
                  spreadCell(old.timeMs, &Spread::max), spreadCell(row.timeMs, &Spread::median),
                  spreadCell(row.timeMs, &Spread::min), spreadCell(row.timeMs, &Spread::max),
                  old.gatePassed && row.gatePassed ? Cell(row.timeMs->median / old.timeMs->median)
                                                   : Cell(),
                  workCell(old), workCell(row), sentences(row.problems)}),
             row.problems.empty() ? RowMark::None : RowMark::Failed});
    }
    return table;
}

} // namespace solverscope
