#pragma once

#include "profiler/campaign/workers/worker.hpp"

namespace solverscope {

/// Whether the time that the worker reported accounts for the time that its answer took. A short
/// request often fails this merely because its messages take time too.
bool accountsForItsTime(const TimeRequest& request, const TimedCalls& calls);

/// Times a prepared candidate for ever more repetitions, until its report accounts for the time
/// taken. Throws WorkerFault if it keeps reporting much less than the coordinator has seen pass.
void requireRightClock(Worker& worker, const std::string& candidate, int repetitions);

} // namespace solverscope
