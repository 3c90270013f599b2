#pragma once

#include "profiler/campaign/workers/worker.hpp"

namespace solverscope {

/// The CPUs for workers while nothing is timed: the plan's own, or else those that no campaign
/// holds. Throws Error if the plan asks for CPUs that are not available.
std::vector<int> workerCpus(const Plan& plan);

WorkerSpec nativeWorker(const Plan& plan);
WorkerSpec pythonWorker(const Plan& plan, const std::optional<std::string>& python);
WorkerSpec externalWorker(const Plan& plan, const std::string& command);

} // namespace solverscope
