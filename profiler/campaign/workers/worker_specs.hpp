#pragma once

#include "profiler/campaign/workers/worker.hpp"

namespace solverscope {

/// The CPUs for workers while nothing is timed: the plan's own, or else those that no campaign
/// holds. Throws Error if the plan asks for CPUs that are not available.
std::vector<int> workerCpus(const Plan& plan);

WorkerSpec nativeWorker(const Plan& plan);
WorkerSpec pythonWorker(const Plan& plan, const std::optional<std::string>& python);
WorkerSpec externalWorker(const Plan& plan, const std::string& command);

/// The worker of a library such as "petsc". With `ranks`, a worker that was built with MPI starts
/// through `launcher`, or through mpirun if there are several threads.
WorkerSpec libraryWorker(const Plan& plan, const std::string& library, bool ranks,
                         const std::optional<std::string>& launcher);

/// The worker of a user's Python function: [NAME=]FILE.py:FUNCTION or [NAME=]MODULE:FUNCTION, and
/// optionally :cupy or :torch. Throws Error.
WorkerSpec solverWorker(const Plan& plan, const std::optional<std::string>& python,
                        const std::string& solver);

/// Like splitWords, but an existing path is one word, so blanks in it need no second layer of
/// quotes.
std::vector<std::string> commandWords(const std::string& command);

} // namespace solverscope
