#pragma once

#include "profiler/analysis/ratios.hpp"
#include "profiler/model/campaign.hpp"
#include "profiler/report/table.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

struct ReportOptions {
    /// The denominator of every ratio. Empty: each control on the row's own kind of device.
    std::optional<std::string> reference;
};

/// The ratios behind every table, plot and headline. Throws Error for an unknown reference.
std::vector<RatioRow> chosenRatios(const Evidence& evidence, const ReportOptions& options);

std::vector<std::string> tableNames();

/// One named table. Several folders, and an A/B's sides in a descriptive table, are laid one after
/// the other with a column naming each; no figure ever mixes them. Throws Error for an unknown
/// table or reference.
Table buildTable(std::string_view name, std::span<const Evidence> folders,
                 const ReportOptions& options = {});

/// Sentences computed from the data. They count every loss, failure and missing block.
std::vector<std::string> headlines(const Evidence& evidence, const ReportOptions& options = {});

/// The headlines and the tables that have rows: all but the long `history`, or just what a terminal
/// should show.
Report fullReport(std::span<const Evidence> folders, const ReportOptions& options = {});
Report shortReport(std::span<const Evidence> folders, const ReportOptions& options = {});

} // namespace solverscope
