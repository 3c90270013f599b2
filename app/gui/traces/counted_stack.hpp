#pragma once

#include "app/gui/traces/trace_stack.hpp"
#include "profiler/analysis/traces/ranks/rank_comparison.hpp"
#include "widgets/table/table_model.hpp"

namespace solverscope {

/// Traces with all that has been counted in them. It never changes, so threads share it.
struct CountedStack {
    TraceStack stack;
    TraceDiff analysis; ///< With one trace, only `sides` and `perRepetition` are filled.
    /// If there are several ranks that share collectives. Each label starts with its trace's
    /// letter.
    std::optional<RankComparison> ranks;
    ShortTexts shortNames; ///< Of the kernels.

    [[nodiscard]] const TraceStats& stats(std::size_t trace) const {
        return analysis.sides[trace].stats;
    }
    [[nodiscard]] QString shortName(const std::string& kernel) const;

    /// Whether the ranks say themselves that they are different ones, and so are not two runs.
    [[nodiscard]] bool isOneJob() const {
        return ranks && (!ranks->numberedByOrder || stack.traces.size() == 1);
    }
};

using Counted = std::shared_ptr<const CountedStack>;

/// Null after a stop request.
Counted countStack(const TraceStack& stack, const std::stop_token& stop = {},
                   const std::function<void(double)>& progress = {});

std::size_t traceOfRank(const ComparedRank& rank);

} // namespace solverscope
