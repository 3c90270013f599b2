#pragma once

// The analysis's rows, arranged as charts.

#include "profiler/report/report.hpp"
#include "widgets/chart/chart.hpp"

namespace solverscope {

/// Medians per scope: a group for each setting, and a panel for each case.
Chart scopesChart(const Evidence& evidence, const ReportOptions& options);

/// The rows of the ratios table: a group for each setting and reference, and a panel for each
/// scope.
Chart ratiosChart(const Evidence& evidence, const ReportOptions& options);

/// Medians against n: a group for each setting and matrix format, and a panel for each scope.
Chart scalingChart(const Evidence& evidence, const ReportOptions& options);

/// Every sample in the order taken: a group for each case and setting, and a panel for each row.
Chart roundsChart(const Evidence& evidence, const ReportOptions& options);

/// Residuals against iterations: a group for each setting, and a panel for each case.
Chart convergenceChart(const Evidence& evidence, const ReportOptions& options);

/// Calls per solve and scope: a group for each case and setting, and a panel for each kind of call.
Chart lifecycleChart(const Evidence& evidence, const ReportOptions& options);

/// The total time against the number of solves that share a set-up: a group for each case.
Chart breakEvenChart(const Evidence& evidence, const ReportOptions& options);

/// Modelled operations a second against intensity: a group for each setting, and a panel for each
/// scope.
Chart rooflineChart(const Evidence& evidence, const ReportOptions& options);

/// Whether the forest plot takes these as a baseline and a current side.
bool comparesFolders(std::span<const Evidence> folders);

/// B/A with its interval and verdict, for each A/B among the folders: a group for each setting, a
/// panel for each scope, and the controls in the lanes beside their rows.
Chart forestChart(std::span<const Evidence> folders);

/// Each row's time from folder to folder, with its changes marked: a group for each kind of
/// hardware.
Chart trendChart(std::span<const Evidence> folders);

} // namespace solverscope
