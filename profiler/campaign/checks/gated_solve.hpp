#pragma once

#include "profiler/campaign/workers/worker.hpp"

namespace solverscope {

struct GatedAnswer {
    GatedSolve solve;
    std::vector<double> x;
    History history;
    std::optional<std::int64_t> peakBytes;
    double seconds = 0;         ///< From the request to the answer.
    double toleranceFactor = 1; ///< What the solver's tolerances are now multiplied by.
};

/// One call of a prepared candidate, judged by the gate.
GatedAnswer solveAndGate(Worker& worker, const std::string& candidate, const LoadedCase& loaded,
                         const SolveOptions& options, bool history = false);

/// The same, after giving a solver with a stopping rule of its own the loosest tolerance that
/// passes the gate. `knownFactor` is the result of an earlier search, which is then only tightened.
GatedAnswer solveToThreshold(Worker& worker, const std::string& candidate, const LoadedCase& loaded,
                             const SolveOptions& options, bool history = false,
                             std::optional<double> knownFactor = {});

/// Throws WorkerFault if a timed call ended otherwise than the gated one, or did far more or less
/// work: its time would then belong to an answer that nobody checked.
void requireSameOutcome(const Work& gated, const Work& timed);

} // namespace solverscope
