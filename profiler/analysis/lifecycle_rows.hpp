#pragma once

#include "profiler/analysis/row_key.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// What one captured row calls in each solve.
struct LifecycleRow {
    RowKey key;
    std::int64_t repetitions = 0;
    LifecycleCounts totals;
    std::optional<Work> work;
    bool gatePassed = false;
    bool healthy = false; ///< Whether there is a trace, and a complete one.
    /// Why the capture was not accepted, and what is wrong with its trace.
    std::vector<std::string> problems;

    /// Empty if the count is unknown.
    [[nodiscard]] std::optional<double> perSolve(Lifecycle what) const;
};

/// In ReadingOrder. Of a row's several captures, it takes the first with a problem, or else the
/// first.
std::vector<LifecycleRow> lifecycleRows(const Evidence& evidence);

} // namespace solverscope
