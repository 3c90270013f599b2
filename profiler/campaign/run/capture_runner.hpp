#pragma once

#include "profiler/analysis/traces/trace_summary.hpp"
#include "profiler/campaign/setup/campaign_setup.hpp"
#include "profiler/protocol/messages.hpp"
#include "profiler/trace/recording/recording.hpp"

#include <string>
#include <vector>

namespace solverscope {

struct CaptureTarget {
    const LoadedCase* loaded = nullptr; ///< Null for a command.
    const Candidate* candidate = nullptr;
    Configuration configuration;
    Probe probe = Probe::Solve;
    RecordedExtras extras;
    std::optional<Side> side;
};

/// The GPU rows of the plan's captured cases, or the row of two commands, each once.
std::vector<CaptureTarget> captureTargets(const CampaignSetup& setup);

struct CapturedRow {
    Capture capture;
    TraceSummary summary;
    std::string trace; ///< The encoded trace file; empty if there is none.
};

/// Traces one row in a process of its own: gate, 3 warm-ups, 10 repetitions, gate. Whatever goes
/// wrong is recorded in the result.
CapturedRow runCapture(const CampaignSetup& setup, const CaptureTarget& target);

} // namespace solverscope
