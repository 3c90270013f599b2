#pragma once

// How each kind of worker is started: its command, a quiet environment and its CPUs.

#include "profiler/campaign/workers/worker.hpp"

namespace solverscope {

/// Where the plan's workers run while nothing is timed: on its own CPUs, or else off those that
/// campaigns hold. Throws Error if the plan asks for CPUs that are not to be had.
std::vector<int> workerCpus(const Plan& plan);

WorkerSpec nativeWorker(const Plan& plan);
WorkerSpec pythonWorker(const Plan& plan, const std::optional<std::string>& python);
WorkerSpec externalWorker(const Plan& plan, const std::string& command);

} // namespace solverscope
