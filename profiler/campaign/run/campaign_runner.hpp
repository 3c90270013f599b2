#pragma once

#include "profiler/campaign/machine/machine_watch.hpp"
#include "profiler/campaign/run/progress_tracker.hpp"
#include "profiler/evidence/writer.hpp"

namespace solverscope {

/// Runs every block and then every capture that `done` lacks, saving each as it finishes. Returns
/// Complete, or Cancelled if the user asked to stop; the caller records that in the evidence.
CampaignState runCampaign(const CampaignSetup& setup, const Evidence& done, MachineWatch& watch,
                          EvidenceWriter& evidence, const ProgressSink& sink);

} // namespace solverscope
