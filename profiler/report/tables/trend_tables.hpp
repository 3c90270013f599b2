#pragma once

#include "profiler/analysis/trend/trend.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

/// Such as "commit=3f2a9c1", or the folder's name if it has no labels.
std::string runText(const Evidence& run);

/// Every run of every series, with the changes and the failures marked.
Table trendTable(const Trend& trend);

/// One sentence for each change, and what keeps runs apart.
std::vector<std::string> trendHeadlines(const Trend& trend);

/// The table, with `changes` and `headlines` beside its rows.
std::string trendJson(const Trend& trend);

} // namespace solverscope
