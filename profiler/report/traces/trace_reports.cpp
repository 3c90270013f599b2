#include "profiler/report/traces/trace_reports.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "profiler/report/traces/account_tables.hpp"
#include "profiler/report/traces/attribution_tables.hpp"
#include "profiler/report/traces/diff_tables.hpp"
#include "profiler/report/traces/rank_tables.hpp"
#include "profiler/report/traces/trace_json.hpp"
#include "profiler/report/traces/trace_metrics.hpp"
#include "profiler/report/traces/trace_tables.hpp"
#include "solverscope/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace solverscope {
namespace {

constexpr std::size_t kNameWidth = 52;

enum class InReport : std::uint8_t { Always, IfAnyRows, Never };

template <class Subject>
struct TraceTableMaker {
    const char* name;
    Table (*make)(const Subject&);
    InReport inReport = InReport::Always;
};

constexpr auto kStatsTables = std::to_array<TraceTableMaker<TraceStats>>({
    {"counts", traceCountsTable},
    {"calls", traceCallsTable},
    {"kernels", traceKernelsTable},
    {"classes", traceKernelClassesTable, InReport::IfAnyRows},
    {"operators", traceOperatorsTable, InReport::IfAnyRows},
    {"transfers", traceTransfersTable},
    {"ranges", traceRangesTable},
    {"memory", traceMemoryTable},
    {"counters", traceCountersTable, InReport::IfAnyRows},
    {"gpu", traceGpuTable},
    {"gaps", traceGapsTable, InReport::IfAnyRows},
    {"account", traceAccountTable, InReport::IfAnyRows},
    {"findings", traceFindingsTable, InReport::Never},
    {"steps", traceStepsTable, InReport::Never},
    {"top-down", traceTopDownTable, InReport::Never},
    {"bottom-up", traceBottomUpTable, InReport::Never},
    {"flame", traceFlameTable, InReport::Never},
    {"input-shapes", traceInputShapesTable, InReport::Never},
    {"base-names", traceBaseNamesTable, InReport::Never},
    {"launches", traceLaunchesTable, InReport::Never},
    {"histogram", traceHistogramTable, InReport::Never},
    {"memory-curve", traceMemoryCurveTable, InReport::Never},
});

constexpr auto kRankTables = std::to_array<TraceTableMaker<RankComparison>>({
    {"ranks", ranksTable},
    {"collectives", collectivesTable},
});

constexpr auto kDiffTables = std::to_array<TraceTableMaker<TraceDiff>>({
    {"traces", diffTracesTable},
    {"counts", [](const TraceDiff& d) { return diffFiguresTable(d, DiffUnit::Count); }},
    {"times", [](const TraceDiff& d) { return diffFiguresTable(d, DiffUnit::Nanoseconds); }},
    {"bytes", [](const TraceDiff& d) { return diffFiguresTable(d, DiffUnit::Size); }},
    {"changes", diffChangesTable},
    {"ranges", diffRangesTable},
});

template <class Makers>
std::vector<std::string> makerNames(const Makers& makers) {
    const auto names = std::views::transform(makers, &Makers::value_type::name);
    return {names.begin(), names.end()};
}

/// Columns that only a single table shows, to keep a report narrow.
bool isDetailColumn(const Table& table, const Metric& column) {
    using namespace metric::trace;
    const auto is = [&](const Metric& metric) { return column.key == metric.key; };
    return is(kShortest) || is(kTimePerIteration) || is(kP99) || is(kClass) || is(kPartCode) ||
           is(kEventIndex) || (table.name == "kernels" && (is(kLongest) || is(kMean)));
}

/// A list of names can have thousands of rows, and a kernel's name thousands of characters.
Table abridged(Table table, std::size_t top) {
    constexpr std::size_t kMostGaps = 5;
    const bool isList = table.columns.front().key == "name" || table.name == "gaps";
    top = table.name == "gaps" ? std::min(top, kMostGaps) : top;
    if (isList && top > 0 && table.rows.size() > top) {
        table.notes.push_back(fmt::format("And {} more: --table {} lists them all.",
                                          table.rows.size() - top, table.name));
        table.rows.resize(top);
    }
    for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
        if (isDetailColumn(table, table.columns[column])) {
            eraseColumn(table, column);
        }
    }
    return withShortNames(std::move(table), kNameWidth);
}

/// For people, a tree shows its depth by indenting.
Table withIndentedFrames(Table table) {
    const auto depth = std::ranges::find(table.columns, metric::trace::kDepth.key, &Metric::key);
    if (depth != table.columns.end()) {
        const std::ptrdiff_t column = depth - table.columns.begin();
        for (TableRow& row : table.rows) {
            for (auto level = std::get<std::int64_t>(row.cells[column]); level > 0; --level) {
                std::get<std::string>(row.cells[0]).insert(0, "· ");
            }
        }
        eraseColumn(table, column);
    }
    return table;
}

template <class Subject, class Makers>
Table namedTraceTable(const Subject& subject, const Makers& makers, const std::string& name) {
    requireKnownTable({.table = name}, makerNames(makers));
    return std::ranges::find(makers, name, &TraceTableMaker<Subject>::name)->make(subject);
}

constexpr std::size_t kUsualListRows = 15;

/// CSV holds one table: `main` unless another is named.
template <class Subject, class Makers>
std::string renderTraceTables(const Subject& subject, const Makers& makers, const char* main,
                              std::vector<std::string> sentences,
                              const TraceReportOptions& options) {
    if (options.table || options.format == OutputFormat::Csv) {
        Table table = namedTraceTable(subject, makers, options.table.value_or(main));
        const bool data =
            options.format == OutputFormat::Csv || options.format == OutputFormat::Json;
        if (!data && options.top > 0 && table.rows.size() > options.top) {
            table.notes.push_back(fmt::format("And {} more.", table.rows.size() - *options.top));
            table.rows.resize(*options.top);
        }
        return render(data ? table : withIndentedFrames(table), options.format);
    }
    Report report{.headlines = std::move(sentences)};
    for (const auto& maker : makers) {
        if (maker.inReport == InReport::Never) {
            continue;
        }
        if (Table table = maker.make(subject);
            maker.inReport == InReport::Always || !table.rows.empty()) {
            report.tables.push_back(
                abridged(std::move(table), options.top.value_or(kUsualListRows)));
        }
    }
    return render(report, options.format);
}

} // namespace

std::vector<std::string> statsTableNames() {
    return makerNames(kStatsTables);
}

std::vector<std::string> diffTableNames() {
    return makerNames(kDiffTables);
}

std::vector<std::string> rankTableNames() {
    return makerNames(kRankTables);
}

void requireKnownTable(const TraceReportOptions& options, const std::vector<std::string>& names) {
    if (options.table && std::ranges::count(names, *options.table) == 0) {
        throw Error(fmt::format("unknown table '{}'; choose from {}", *options.table,
                                fmt::join(names, ", ")));
    }
}

Table statsTable(const TraceStats& stats, const std::string& name) {
    return namedTraceTable(stats, kStatsTables, name);
}

Table diffTable(const TraceDiff& diff, const std::string& name) {
    return namedTraceTable(diff, kDiffTables, name);
}

Table withShortNames(Table table, std::size_t width) {
    if (table.columns.front().key == "name") {
        for (TableRow& row : table.rows) {
            row.cells[0] = wording::shortName(std::get<std::string>(row.cells[0]), width);
        }
    }
    return table;
}

std::string renderStats(const TraceStats& stats, const TraceReportOptions& options) {
    return options.format == OutputFormat::Json && !options.table
               ? statsJson(stats)
               : renderTraceTables(stats, kStatsTables, "counts", statsSentences(stats), options);
}

std::string renderRanks(const RankComparison& ranks, const TraceReportOptions& options) {
    return options.format == OutputFormat::Json && !options.table
               ? ranksJson(ranks)
               : renderTraceTables(ranks, kRankTables, "ranks", rankSentences(ranks), options);
}

std::string renderDiff(const TraceDiff& diff, const TraceReportOptions& options) {
    return options.format == OutputFormat::Json && !options.table
               ? diffJson(diff)
               : renderTraceTables(diff, kDiffTables, "changes", diff.sentences(), options);
}

} // namespace solverscope
