#include "profiler/analysis/traces/trace_summary.hpp"

#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/health/health.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace solverscope {

std::optional<double> TraceSummary::perRepetition(Lifecycle what) const {
    return totals.average(what, repetitions.value_or(0));
}

std::optional<std::string> measuredRange(const Trace& trace) {
    const auto entry = trace.metadata.find(kMeasuredRangeKey);
    return entry == trace.metadata.end() ? std::nullopt : std::optional(entry->second);
}

TraceSummary summariseTrace(const Trace& trace, const std::optional<std::string>& range) {
    TraceSummary summary{.range = range, .health = assessHealth(trace), .metadata = trace.metadata};
    if (!range) {
        summary.totals = countLifecycle(trace);
    } else if (const RangeCounts inside = countInRange(trace, *range); inside.occurrences > 0) {
        summary.repetitions = inside.occurrences;
        summary.totals = inside.counts;
    } else {
        summary.health.problems.push_back(missingRange(trace, *range));
    }
    return summary;
}

HealthProblem missingRange(const Trace& trace, const std::string& range) {
    constexpr std::size_t kMostListed = 20;
    std::vector<std::string> names = rangeNames(trace);
    if (names.size() > kMostListed) {
        names.resize(kMostListed);
        names.emplace_back("...");
    }
    return {"missing_range",
            fmt::format("The trace has no range named '{}'; it has {}{}.", range,
                        names.empty() ? "none at all" : "", fmt::join(names, ", "))};
}

} // namespace solverscope
