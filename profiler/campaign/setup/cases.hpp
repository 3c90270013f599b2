#pragma once

#include "profiler/model/campaign.hpp"
#include "solverscope/problems.hpp"

#include <vector>

namespace solverscope {

struct LoadedCase {
    CaseInfo info;
    Problem problem;
};

/// Generates or reads the plan's cases, and gives each a distinct name. Throws Error.
std::vector<LoadedCase> loadCases(const Plan& plan);

/// Throws Error if a file's default b = A·1 is zero up to rounding. `cases` are those of `plan`.
/// loadCases does not check this, because stored evidence must run again whatever its b.
void requireNonzeroDefaultRhs(const Plan& plan, const std::vector<LoadedCase>& cases);

SolveOptions optionsFor(const Plan& plan, const CaseInfo& info, const Configuration& configuration);

} // namespace solverscope
