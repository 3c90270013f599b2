#pragma once

#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/trace.hpp"

#include <map>
#include <optional>
#include <string>

namespace solverscope {

/// The lifecycle counts of a whole trace, or of what happens inside one NVTX range.
struct TraceSummary {
    std::optional<std::string> range;
    std::optional<std::int64_t> repetitions; ///< How often the range occurs, if it does.
    LifecycleCounts totals;
    TraceHealth health;
    std::map<std::string, std::string> metadata;

    [[nodiscard]] std::optional<double> perRepetition(Lifecycle what) const;
};

/// The range that the capture was made to measure, if it names one.
std::optional<std::string> measuredRange(const Trace& trace);

/// A range that never occurs gives no counts and a health problem.
TraceSummary summariseTrace(const Trace& trace, const std::optional<std::string>& range);

/// The message lists the ranges that the trace has.
HealthProblem missingRange(const Trace& trace, const std::string& range);

} // namespace solverscope
