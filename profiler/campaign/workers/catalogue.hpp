#pragma once

// The candidates that come with SolverScope, and the workers that offer them.

#include "profiler/campaign/workers/worker.hpp"

namespace solverscope {

/// The programs behind the candidates. They belong to a machine, not to a plan.
struct Programs {
    /// Empty: $SOLVERSCOPE_PYTHON, else the interpreter that the set-up chose, else python3.
    std::optional<std::string> python;
    /// Commands of external workers. Their candidates replace built-in ones of the same name.
    std::vector<std::string> workers;
    std::vector<std::string> solvers; ///< Python functions, as solverWorker takes them.
    std::optional<std::string> mpiLauncher;
};

/// The built-in workers' positions in ownWorkers().
enum OwnWorker : std::size_t {
    NativeWorker,
    PythonWorker,
    PetscWorker,
    HypreWorker,
    HypreCudaWorker,
    CholmodWorker,
    OwnWorkerCount
};

struct CatalogueEntry {
    const char* name;
    OwnWorker worker;
    Device device;
    Role role;
    bool startsSlowly = false; ///< Whether importing its framework takes seconds.
};

std::vector<std::string> builtInCandidates();

/// Null if no built-in candidate has the name.
const CatalogueEntry* findBuiltIn(const std::string& name);

std::vector<WorkerSpec> ownWorkers(const Plan& plan, const Programs& programs);

/// What to do when the worker cannot start. Empty for the native worker.
std::string remedyFor(OwnWorker worker);

} // namespace solverscope
