#pragma once

// The tables and figures of a stack of traces, for the page and for --export alike.

#include "app/gui/traces/counted_stack.hpp"
#include "widgets/figure_export.hpp"

namespace solverscope {

/// The diff's table that the view `diff` shows.
inline constexpr const char* kMainDiffTable = "changes";
inline constexpr const char* kMainStatsTable = "kernels";

inline QStringList traceTabNames() {
    return {"summary",   "diff",  "why",      "statistics", "flame",
            "histogram", "ranks", "findings", "health"};
}

/// A panel for each count, with a bar for each trace.
Chart traceLifecycleChart(const TraceStack& stack, const TraceDiff& analysis);

/// Each trace's statistics, or without a `trace` the diff. Throws Error for an unknown table.
Table traceTable(const TraceDiff& analysis, std::optional<std::size_t> trace,
                 const std::string& name);

/// The same with all that a reader needs who does not see the page: sources, health and reasons.
Table standaloneTable(const CountedStack& counted, std::optional<std::size_t> trace,
                      const std::string& name);

/// For a figure, which has no room for whole signatures.
Table withShortKernelNames(const CountedStack& counted, Table table);

/// `highlighted` is a sentence on the events that stand out, if any do.
Figure stackFigure(const TraceStack& stack, const Timeline& timeline, const QString& highlighted);

QString searchCaption(const QString& text);

/// A line for each trace, with its hardware, its hash and its health, and one for each problem.
QStringList traceProvenance(const TraceStack& stack, const TraceDiff& analysis = {});

/// What is counted, and the straggler or the conclusion of the diff, after the first caveat.
QString headlineOf(const CountedStack& counted);

/// "Per repetition of 'step'", or what else the figures are of.
QString countedText(const TraceDiff& analysis);

} // namespace solverscope
