#pragma once

// The rules behind TraceStats::findings. docs/trace-analysis.md states their thresholds.

#include "profiler/analysis/traces/patterns/patterns.hpp"
#include "profiler/analysis/traces/trace_stats.hpp"

#include <initializer_list>
#include <string>
#include <vector>

namespace solverscope {

struct FindingInput {
    const LinkedTrace& linked;
    const SelectedEvents& selected;
    const TraceStats& stats;
    RoundTrips trips;
    HandleLifetimes handles;

    /// The selection's calls of these classes, without those of library handles.
    [[nodiscard]] std::vector<EventIndex> ownCalls(std::initializer_list<Lifecycle> classes) const;

    [[nodiscard]] std::int64_t totalNs(const std::vector<EventIndex>& events) const;

    /// "120 copies (12 per repetition, 2 per iteration)", as far as those are known.
    [[nodiscard]] std::string howMany(std::int64_t count, std::string_view one,
                                      std::string_view many = {}) const;

    /// "1.20 ms (34% of the elapsed time)".
    [[nodiscard]] std::string howLong(std::int64_t ns) const;
};

using Findings = std::vector<Finding>;

void findRepeatedAllocation(const FindingInput& input, Findings& findings);
void findRepeatedHandles(const FindingInput& input, Findings& findings);
void findRepeatedObjects(const FindingInput& input, Findings& findings);
void findLeaks(const FindingInput& input, Findings& findings);
void findHostRoundTrips(const FindingInput& input, Findings& findings);
void findCostlyCopies(const FindingInput& input, Findings& findings);
void findDeviceSyncs(const FindingInput& input, Findings& findings);

/// A finding about one cause, without a message.
Finding findingAbout(LossCause cause);

/// Gives the findings their savings and places, and adds one for each other cause that costs 1% or
/// more, and one for a GPU that is simply busy.
void addAccountFindings(const FindingInput& input, Findings& findings);

/// The largest saving first.
Findings applyFindingRules(const FindingInput& input);

} // namespace solverscope
