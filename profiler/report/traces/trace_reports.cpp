#include "profiler/report/traces/trace_reports.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "profiler/report/traces/diff_tables.hpp"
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

template <class Subject>
struct TraceTableMaker {
    const char* name;
    Table (*make)(const Subject&);
    bool inReport = true;
};

constexpr auto kStatsTables = std::to_array<TraceTableMaker<TraceStats>>({
    {"counts", traceCountsTable},
    {"calls", traceCallsTable},
    {"kernels", traceKernelsTable},
    {"transfers", traceTransfersTable},
    {"ranges", traceRangesTable},
    {"gpu", traceGpuTable},
    {"memory", traceMemoryTable},
    {"memory-curve", traceMemoryCurveTable, false},
    {"findings", traceFindingsTable, false},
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

/// A list of names can have thousands of rows, and a kernel's name thousands of characters.
Table abridged(Table table, std::size_t top) {
    if (table.columns.front().key != "name") {
        return table;
    }
    if (top > 0 && table.rows.size() > top) {
        table.notes.push_back(fmt::format("And {} more: --table {} lists them all.",
                                          table.rows.size() - top, table.name));
        table.rows.resize(top);
    }
    for (TableRow& row : table.rows) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const std::string_view key = table.columns[column].key;
            if (key == metric::trace::kShortest.key ||
                key == metric::trace::kTimePerIteration.key) {
                row.cells[column] = {}; // Then the column is not shown.
            }
        }
    }
    return withShortNames(std::move(table), kNameWidth);
}

template <class Subject, class Makers>
Table namedTraceTable(const Subject& subject, const Makers& makers, const std::string& name) {
    requireKnownTable({.table = name}, makerNames(makers));
    return std::ranges::find(makers, name, &TraceTableMaker<Subject>::name)->make(subject);
}

/// CSV holds one table: `main` unless another is named.
template <class Subject, class Makers>
std::string renderTraceTables(const Subject& subject, const Makers& makers, const char* main,
                              std::vector<std::string> sentences,
                              const TraceReportOptions& options) {
    if (options.table || options.format == OutputFormat::Csv) {
        return render(namedTraceTable(subject, makers, options.table.value_or(main)),
                      options.format);
    }
    Report report{.headlines = std::move(sentences)};
    for (const auto& maker : makers) {
        if (maker.inReport) {
            report.tables.push_back(abridged(maker.make(subject), options.top));
        }
    }
    return render(report, options.format);
}

std::vector<std::string> findingSentences(const TraceStats& stats) {
    std::vector<std::string> sentences;
    if (!stats.findings || stats.findings->empty()) {
        return {traceFindingsTable(stats).whenEmpty};
    }
    if (!stats.summary.health.healthy()) {
        sentences.emplace_back("The trace is unhealthy, so these findings may be incomplete.");
    }
    for (const Finding& finding : *stats.findings) {
        sentences.push_back(fmt::format("{}. {}", finding.title, finding.message));
        sentences.push_back("  Remedy: " + finding.remedy);
    }
    return sentences;
}

} // namespace

std::vector<std::string> statsTableNames() {
    return makerNames(kStatsTables);
}

std::vector<std::string> diffTableNames() {
    return makerNames(kDiffTables);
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
               : renderTraceTables(stats, kStatsTables, "counts", findingSentences(stats), options);
}

std::string renderDiff(const TraceDiff& diff, const TraceReportOptions& options) {
    return options.format == OutputFormat::Json && !options.table
               ? diffJson(diff)
               : renderTraceTables(diff, kDiffTables, "changes", diff.sentences(), options);
}

} // namespace solverscope
