#pragma once

// What `tune` found.

#include "profiler/analysis/ranking.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

Table rankingTable(const Evidence& evidence);

/// The winner's recipe, one line to a row.
Table recipeTable(const Evidence& evidence);

std::vector<std::string> rankingHeadlines(const Evidence& evidence);

/// The ranking with `winner`, `solves`, `recipe` and the headlines.
std::string tuningJson(const Evidence& evidence, const std::vector<std::string>& headlines);

} // namespace solverscope
