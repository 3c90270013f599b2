#pragma once

#include "profiler/campaign/workers/worker.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// The programs behind the candidates. They belong to a machine, not to a plan.
struct Programs {
    /// Empty: $SOLVERSCOPE_PYTHON, else the interpreter that the set-up chose, else python3.
    std::optional<std::string> python;
    /// Commands of external workers. Their candidates replace built-in ones of the same name.
    std::vector<std::string> workers;
};

/// The built-in workers' positions in CandidateRegistry::workers. External ones follow.
enum OwnWorker : std::size_t { NativeWorker, PythonWorker, OwnWorkerCount };

struct CandidateRegistry {
    std::vector<Candidate> candidates;
    std::vector<WorkerSpec> workers;
    std::map<std::string, std::size_t> workerOf; ///< From a candidate's name into `workers`.

    /// The worker of these candidates, told to load only them.
    [[nodiscard]] WorkerSpec specFor(const std::vector<std::string>& names) const;
};

std::vector<std::string> builtInCandidates();

/// The names that the external workers offer. Throws Error if one cannot be asked.
std::vector<std::string> externalCandidates(const Programs& programs);

/// Asks the workers about the plan's candidates, in the plan's order. With `addExternal`, the new
/// candidates of `programs.workers` follow. A built-in worker that cannot start makes its
/// candidates unavailable; an unknown name or a broken external worker throws Error.
CandidateRegistry registerCandidates(const Plan& plan, const Programs& programs, bool addExternal);

} // namespace solverscope
