#pragma once

#include "profiler/campaign/workers/catalogue.hpp"

#include <map>
#include <string>
#include <vector>

namespace solverscope {

/// The plan's candidates and variants, and where each of them runs.
struct CandidateRegistry {
    std::vector<Candidate> candidates;
    std::vector<WorkerSpec> workers;             ///< The built-in ones, and then the user's.
    std::map<std::string, std::size_t> workerOf; ///< From a candidate's name into `workers`.
    /// Candidates with the same number share a process. A process holds one prepared solver for
    /// each candidate that it offers, so two variants of one candidate never do.
    std::map<std::string, std::size_t> processOf;

    /// The worker of these candidates, told to load only them.
    [[nodiscard]] WorkerSpec specFor(const std::vector<std::string>& names) const;
};

/// The names that the user's workers and solvers offer. Throws Error if one cannot be asked.
std::vector<std::string> externalCandidates(const Programs& programs);

/// Asks the workers about the plan's candidates, in the plan's order. The user's solvers follow,
/// then with `addExternal` the new candidates of `programs.workers`, and then the variants. A
/// built-in worker that cannot start makes its candidates unavailable. An unknown name or setting,
/// or a broken external worker, throws Error.
CandidateRegistry registerCandidates(const Plan& plan, const Programs& programs, bool addExternal);

/// Replaces the registry's candidates with these variants of them.
CandidateRegistry withVariants(const CandidateRegistry& registry,
                               const std::vector<Variant>& variants);

} // namespace solverscope
