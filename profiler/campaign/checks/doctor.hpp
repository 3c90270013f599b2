#pragma once

#include "profiler/campaign/workers/candidate_registry.hpp"
#include "profiler/model/checkup.hpp"

namespace solverscope {

/// Looks at this machine by starting the workers, solving with each candidate and capturing once.
/// It uses only the device, the threads and the timeout of `plan`.
std::vector<Check> examineMachine(Plan plan, const Programs& programs);

} // namespace solverscope
