#pragma once

// Descriptive tables that count ratios, or compare two campaigns.

#include "profiler/analysis/ratios.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

/// How many rows have a lower native median, per scope, mode, candidate and reference.
Table inventoryTable(const Evidence& evidence, const std::vector<RatioRow>& ratios);

/// The rows whose iterations or matvecs differ from their reference's, or from those of the same
/// row in `earlier`, which may be null.
Table workChangesTable(const Evidence& evidence, const std::vector<RatioRow>& ratios,
                       const Evidence* earlier);

Table replayTable(const Evidence& original, const Evidence& replay);

} // namespace solverscope
