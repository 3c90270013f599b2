#include "profiler/campaign/checks/tolerance_search.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

constexpr int kMostBracketingSolves = 8;
constexpr int kMostBisections = 8;

/// Two solves whose residuals differ by no more than this differ by the order of summation only.
constexpr double kSteadyChange = 1e-4;

struct ToleranceTrial {
    double factor = 1;
    GatedSolve solve;

    /// The true residual over the threshold.
    [[nodiscard]] double excess() const { return solve.gate.residual / solve.gate.threshold; }

    /// Whether the solver stopped only because it took its tolerance to be met.
    [[nodiscard]] bool stoppedEarly() const {
        return std::isfinite(excess()) &&
               solve.work.status.value_or(Status::Converged) == Status::Converged;
    }
};

/// Whether no factor between the two can save a noticeable share of the iterations.
bool areClose(const ToleranceTrial& passing, const ToleranceTrial& failing) {
    const auto more = passing.solve.work.iterations;
    const auto fewer = failing.solve.work.iterations;
    return failing.factor < 1.05 * passing.factor ||
           (more && fewer && *more - *fewer <= std::max<std::int64_t>(1, *more / 100));
}

} // namespace

double searchToleranceFactor(const ScaledSolve& solve, double first, double loosest) {
    const ToleranceTrial start{first, solve(first)};
    if (start.solve.gate.passed ? first >= loosest : !start.stoppedEarly()) {
        return first;
    }
    // A solver whose answers vary would not pass again at the very edge, so it needs a margin.
    const double change = std::abs(solve(first).gate.residual / start.solve.gate.residual - 1);
    const double margin = change > kSteadyChange ? 0.5 : change > 0 ? 0.95 : 1;
    if (start.solve.gate.passed && change > kSteadyChange) {
        return first;
    }
    std::optional<ToleranceTrial> passing;
    std::optional<ToleranceTrial> failing;
    (start.solve.gate.passed ? passing : failing) = start;
    const auto record = [&](const ToleranceTrial& trial) {
        const bool passes = trial.solve.gate.passed && (margin == 1 || trial.excess() <= margin);
        (passes ? passing : failing) = trial;
    };
    // The residual is roughly proportional to the tolerance, but it moves in steps. So each try
    // goes further than the one before.
    double step = 2;
    for (int i = 0; i < kMostBracketingSolves && !(passing && failing); ++i, step *= 2) {
        if (failing ? !failing->stoppedEarly() : passing->factor >= loosest) {
            break;
        }
        const double factor =
            failing ? failing->factor / std::max(step, failing->excess())
                    : std::min(loosest, passing->factor * std::max(step, 1 / passing->excess()));
        if (factor < 1e-10) {
            break;
        }
        record({factor, solve(factor)});
    }
    for (int i = 0; i < kMostBisections && passing && failing && !areClose(*passing, *failing);
         ++i) {
        const double factor = std::sqrt(passing->factor * failing->factor);
        record({factor, solve(factor)});
    }
    return passing && passing->solve.gate.residual != start.solve.gate.residual ? passing->factor
                                                                                : first;
}

} // namespace solverscope
