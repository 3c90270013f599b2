#pragma once

// What `trace stats`, `trace diff` and `trace ranks` print.

#include "profiler/analysis/traces/diff/trace_diff.hpp"
#include "profiler/analysis/traces/ranks/rank_comparison.hpp"
#include "profiler/report/render/render.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

struct TraceReportOptions {
    OutputFormat format = OutputFormat::Text;
    std::optional<std::string> table; ///< One table, with all its rows, instead of the report.

    /// The most rows of a list in a report for people; 0 is all. Programs always get all.
    std::optional<std::size_t> top;
};

std::vector<std::string> statsTableNames();
std::vector<std::string> diffTableNames();
std::vector<std::string> rankTableNames();

/// Throws Error, listing the choices, unless the options name one of the tables or none.
void requireKnownTable(const TraceReportOptions& options, const std::vector<std::string>& names);

/// One table by its name, with all its rows. Throws as requireKnownTable() does.
Table statsTable(const TraceStats& stats, const std::string& name);
Table diffTable(const TraceDiff& diff, const std::string& name);

/// A list of calls, kernels or ranges with each name cut to `width` characters.
Table withShortNames(Table table, std::size_t width);

std::string renderStats(const TraceStats& stats, const TraceReportOptions& options);
std::string renderRanks(const RankComparison& ranks, const TraceReportOptions& options);
std::string renderDiff(const TraceDiff& diff, const TraceReportOptions& options);

} // namespace solverscope
