#include "profiler/report/traces/diff_tables.hpp"

#include "profiler/report/traces/trace_metrics.hpp"
#include "profiler/report/traces/trace_tables.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <fmt/format.h>

#include <array>
#include <ranges>

namespace solverscope {
namespace {

enum class SideColumn { Count, Time, Size, EntryCount, EntryTime };

/// The column of one trace. A Metric only views its texts, so they are kept here.
Metric sideMetric(SideColumn column, std::size_t side) {
    static constexpr std::array<Metric, 5> kForms{{
        {"", "", "", Notation::Count, "The count in this trace."},
        {"", "", "µs", Notation::Significant, "The instrumented time in this trace."},
        {"", "", "B", Notation::Count, "The bytes in this trace."},
        {"count_", "Count ", "", Notation::Count, "How many this trace has."},
        {"us_", "Time ", "µs", Notation::Significant, "Their instrumented time in this trace."},
    }};
    static const auto texts = [] {
        std::vector<std::pair<std::string, std::string>> all;
        for (const Metric& form : kForms) {
            for (std::size_t i = 0; i < kMostDiffed; ++i) {
                all.emplace_back(std::string(form.key) + static_cast<char>('a' + i),
                                 std::string(form.title) + diffLetter(i));
            }
        }
        return all;
    }();
    const auto form = static_cast<std::size_t>(column);
    Metric metric = kForms[form];
    metric.key = texts[form * kMostDiffed + side].first;
    metric.title = texts[form * kMostDiffed + side].second;
    return metric;
}

void addSideColumns(Table& table, const TraceDiff& diff, SideColumn column) {
    for (std::size_t side = 0; side < diff.sides.size(); ++side) {
        table.columns.push_back(sideMetric(column, side));
    }
}

void addSideCells(TableRow& row, const DiffValues& values, bool times) {
    for (const std::optional<double> value : values) {
        row.cells.push_back(times ? microsecondsCell(value) : toCell(value));
    }
}

template <class Item>
std::string joinedCodes(const std::vector<Item>& items) {
    const auto codes = std::views::transform(items, &Item::code);
    return items.empty() ? "none" : fmt::format("{}", fmt::join(codes, ", "));
}

std::string diffCaption(const TraceDiff& diff, std::string_view more) {
    return fmt::format("{}.{}{}", diff.perRepetition ? "Per repetition" : "Totals",
                       more.empty() ? "" : " ", more);
}

Table diffEntriesTable(Table table, const TraceDiff& diff, bool ranges) {
    table.columns = {metric::trace::kName, metric::trace::kEntryKind, metric::trace::kChange};
    addSideColumns(table, diff, SideColumn::EntryCount);
    addSideColumns(table, diff, SideColumn::EntryTime);
    table.columns.push_back(metric::trace::kEffect);
    table.whenEmpty = "None.";
    for (const DiffEntry& entry : diff.entries) {
        if ((entry.kind == DiffKind::Range) == ranges) {
            TableRow& row = table.rows.emplace_back(
                TableRow{{entry.name, toCell(entry.kind), toCell(entry.change)}});
            addSideCells(row, entry.counts, false);
            addSideCells(row, entry.timesNs, true);
            row.cells.push_back(microsecondsCell(entry.effectNs));
        }
    }
    return table;
}

} // namespace

Table diffTracesTable(const TraceDiff& diff) {
    namespace mt = metric::trace;
    Table table{.name = "traces",
                .title = "Traces",
                .caption = "Each trace is compared with A.",
                .columns = {mt::kLetter, mt::kLabel, mt::kSubject, mt::kGpuModel, mt::kRankCount,
                            mt::kSelection, metric::kHealth, mt::kFindingTitles},
                .notes = diff.caveats};
    for (std::size_t side = 0; side < diff.sides.size(); ++side) {
        const TraceStats& stats = diff.sides[side].stats;
        const auto& problems = stats.summary.health.problems;
        const auto fact = [&](const char* key) {
            const auto entry = stats.summary.metadata.find(key);
            return entry == stats.summary.metadata.end() ? Cell() : entry->second;
        };
        table.rows.push_back({{std::string(1, diffLetter(side)), diff.sides[side].label,
                               textOrMissing(subjectText(stats.summary)), fact("gpu"),
                               fact(kRankCountKey), selectionText(stats),
                               problems.empty() ? "healthy" : "UNHEALTHY: " + joinedCodes(problems),
                               stats.findings ? joinedCodes(*stats.findings) : Cell()},
                              problems.empty() ? RowMark::None : RowMark::Failed});
    }
    return table;
}

Table diffFiguresTable(const TraceDiff& diff, DiffUnit unit) {
    const bool times = unit == DiffUnit::Nanoseconds;
    Table table =
        times ? Table{"times", "Times",
                      diffCaption(diff, "Tracing slows each call, so measure speed without it.")}
        : unit == DiffUnit::Size
            ? Table{"bytes", "Bytes",
                    diffCaption(diff,
                                diff.perRepetition ? "The peak is over all repetitions." : "")}
            : Table{"counts", "Counts", diffCaption(diff, "")};
    table.columns = {metric::trace::kFigure};
    addSideColumns(table, diff,
                   times                    ? SideColumn::Time
                   : unit == DiffUnit::Size ? SideColumn::Size
                                            : SideColumn::Count);
    for (const DiffFigure& figure : diff.figures) {
        if (figure.unit == unit) {
            addSideCells(table.rows.emplace_back(TableRow{{figure.name}}), figure.values, times);
        }
    }
    return table;
}

Table diffChangesTable(const TraceDiff& diff) {
    return diffEntriesTable(
        {"changes", "Calls, kernels and transfers",
         diffCaption(diff, "The largest change comes first. A call's instrumented time includes "
                           "waiting for the GPU, so the times do not add up.")},
        diff, false);
}

Table diffRangesTable(const TraceDiff& diff) {
    return diffEntriesTable(
        {"ranges", "Ranges",
         diffCaption(diff,
                     "The largest change in instrumented time comes first. Ranges may nest.")},
        diff, true);
}

} // namespace solverscope
