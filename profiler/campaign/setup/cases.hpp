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
/// Stored evidence runs again whatever its b, so loadCases leaves this out.
void requireNonzeroDefaultRhs(const Plan& plan, const std::vector<LoadedCase>& cases);

/// The solver options for one case in one configuration.
Options optionsFor(const Plan& plan, const CaseInfo& info, const Configuration& configuration);

} // namespace solverscope
