#include "profiler/campaign/checks/gated_solve.hpp"

#include "profiler/campaign/checks/gate.hpp"
#include "profiler/campaign/checks/tolerance_search.hpp"

#include <fmt/core.h>

#include <cmath>

namespace solverscope {

GatedAnswer solveAndGate(Worker& worker, const std::string& candidate, const LoadedCase& loaded,
                         const SolveOptions& options, bool history) {
    Answer answer = worker.solve(candidate, history);
    return {{answer.work, applyGate(loaded.problem, answer.x, options.rtol, options.atol)},
            std::move(answer.x),
            std::move(answer.history),
            answer.peakBytes,
            worker.lastRequestSeconds()};
}

GatedAnswer solveToThreshold(Worker& worker, const std::string& candidate, const LoadedCase& loaded,
                             const SolveOptions& options, bool history,
                             std::optional<double> knownFactor) {
    const std::optional<StoppingNorm> norm = worker.stoppingNorm(candidate);
    if (!norm) {
        return solveAndGate(worker, candidate, loaded, options, history);
    }
    GatedAnswer latest;
    const auto solveWith = [&](double factor) {
        worker.setTolerances(candidate, factor * options.rtol, factor * options.atol);
        latest = solveAndGate(worker, candidate, loaded, options, history);
        latest.toleranceFactor = factor;
        return latest.solve;
    };
    // No library takes a relative tolerance of 1 or more.
    const double loosest = options.rtol > 0 ? 0.5 / options.rtol : 1e8;
    const double first = knownFactor.value_or(1);
    const double found = searchToleranceFactor(
        solveWith, first, norm == StoppingNorm::Other && !knownFactor ? loosest : first);
    if (found != latest.toleranceFactor) {
        solveWith(found);
    }
    return latest;
}

void requireSameOutcome(const Work& gated, const Work& timed) {
    if (timed.status != gated.status) {
        throw WorkerFault(fmt::format("a timed call ended as {}, but the gated call as {}",
                                      timed.statusText(), gated.statusText()));
    }
    // The iteration count may vary a little, because the order of summation can vary.
    if (gated.iterations && timed.iterations &&
        std::abs(static_cast<double>(*timed.iterations) - static_cast<double>(*gated.iterations)) >
            2 + 0.1 * static_cast<double>(*gated.iterations)) {
        throw WorkerFault(fmt::format("a timed call took {} iterations, but the gated call {}; "
                                      "does it start from its last answer?",
                                      *timed.iterations, *gated.iterations));
    }
}

} // namespace solverscope
