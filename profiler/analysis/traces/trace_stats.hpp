#pragma once

#include "profiler/analysis/traces/account/time_account.hpp"
#include "profiler/analysis/traces/attribution/attribution.hpp"
#include "profiler/analysis/traces/findings/findings.hpp"
#include "profiler/analysis/traces/kernels/sampled_counters.hpp"
#include "profiler/analysis/traces/memory_curve.hpp"
#include "profiler/analysis/traces/steps.hpp"
#include "profiler/analysis/traces/tallies.hpp"
#include "profiler/analysis/traces/trace_summary.hpp"

#include <map>
#include <optional>
#include <stop_token>
#include <vector>

namespace solverscope {

/// How often a pattern of calls occurs, and the time that goes with it.
struct PatternTotal {
    std::optional<std::int64_t> count;
    std::optional<std::int64_t> timeNs;

    /// A part without a time leaves the whole without one.
    void add(const Tally& part);
};

/// All that is known about a selection, as totals. It does not refer to the trace, except through
/// event indexes. A figure that the source does not record is empty.
struct TraceStats {
    TraceSelection selection;
    TraceSummary summary; ///< The lifecycle counts, the repetitions and the health.
    std::optional<std::int64_t> iterations; ///< Of the solver, in all repetitions together.

    Coverage coverage;           ///< What the source records for this selection.
    bool everyCall = false;      ///< Whether the trace holds other calls than lifecycle ones.
    std::int64_t unlaunched = 0; ///< Device work that no range can claim: its call is missing.

    std::optional<std::int64_t> elapsedNs; ///< See SelectedEvents::stretches.
    Tallies tallies;
    std::optional<std::vector<DeviceTime>> devices;
    std::optional<std::vector<MemoryCurve>> memory;
    std::optional<TimeAccount> account;
    Attribution attribution;
    KernelProfiles kernels;
    std::vector<TraceStep> steps;
    std::vector<CounterTotals> counters;
    PatternTotal roundTrips; ///< With the GPU's idle time around them.
    PatternTotal handles;    ///< Created by libraries, with the time to create and destroy them.
    std::int64_t inferredHandles = 0; ///< Those known only by the calls that they make.
    std::map<Lifecycle, PatternTotal> handleCalls; ///< The calls that the handles make.

    /// The largest saving first. Empty for a source without a timeline.
    std::optional<std::vector<Finding>> findings;

    [[nodiscard]] std::optional<double> perRepetition(std::optional<std::int64_t> total) const;
    [[nodiscard]] std::optional<double> perIteration(std::optional<std::int64_t> total) const;

    /// In all directions, without memsets.
    [[nodiscard]] std::optional<std::int64_t> copiedBytes() const;

    /// Summed over the devices.
    [[nodiscard]] std::optional<std::int64_t> deviceTotal(std::int64_t DeviceTime::* part) const;
    [[nodiscard]] std::optional<std::int64_t> memoryTotal(std::int64_t MemoryCurve::* part) const;
};

/// Takes a few passes over the events, and may run on any thread. A range that never occurs gives
/// no figures and a health problem. `iterations` are those of one repetition, or of a selection
/// that has no repetitions; a captured solve knows its own. After a stop request it returns
/// between two passes, with figures missing.
TraceStats traceStats(const LinkedTrace& linked, const TraceSelection& selection,
                      std::optional<std::int64_t> iterations = std::nullopt,
                      const std::stop_token& stop = {});

} // namespace solverscope
