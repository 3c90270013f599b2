#pragma once

// Catches cached answers and stale state. A solver that remembers its last result would win every
// benchmark and pass every gate, since a campaign asks the same question each time.

#include "profiler/campaign/run/progress_tracker.hpp"
#include "profiler/campaign/setup/campaign_setup.hpp"
#include "profiler/model/audit.hpp"

#include <cstdint>
#include <vector>

namespace solverscope {

/// Audits every row of the schedule. `seed` generates the changed inputs, so that no worker can
/// have seen them before.
std::vector<AuditRow> runAudit(const CampaignSetup& setup, std::uint64_t seed,
                               const ProgressSink& sink);

} // namespace solverscope
