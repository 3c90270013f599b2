#pragma once

// Every decision of the CG policy, as a state machine over scalars. Back ends do the vector work
// and feed the sums in, on the host or on a GPU, so all of them stop and restart alike.
//
// r and p are kept multiplied by a power of two that brings ‖r‖ to about 1 at each restart. That is
// exact, and keeps inner products in range whatever the scale of A and b.

#include "solvers/core/portable.hpp"
#include "solverscope/result.hpp"

#include <cfloat>
#include <cmath>

namespace solverscope {

struct Limits {
    double rtol = 0;
    double atol = 0;
    /// This weight times max|aᵢᵢ|·max|xᵢ| estimates ε·‖A‖·‖x‖, the rounding error of an FP64
    /// residual.
    double roundingWeight = 0;
    int maxIterations = 0;
    int refresh = 0;
    bool explicitForm = false;
};

enum class Next { TrueResidual, Confirm, Restart, Iterate, Stop };

struct Coefficients {
    double scale = 1;      ///< At a restart: r ← scale·r.
    double alpha = 0;      ///< r ← r − α·q.
    double stepLength = 0; ///< x ← x + stepLength·p; this is α without the scaling.
    double beta = 0;       ///< p ← z + β·p.
    double cycleScale = 1; ///< A multigrid cycle takes r times this, which suits FP32.
    /// If set, x + stepLength·p might overflow. The step must then test it, and give rr = NaN if
    /// so.
    bool checkStep = false;
    /// False if a true residual follows the step, so that only x has to advance.
    bool newDirection = false;
};

struct StepSums {
    double rr = 0;
    double rz = 0;
};

SOLVERSCOPE_PORTABLE bool isFinite(double value) {
    return std::fabs(value) <= DBL_MAX;
}

struct Policy {
    static constexpr int kStagnationStrikes = 5;

    Next next = Next::TrueResidual;
    Result result;
    Coefficients c;
    double rho = 0;       ///< r·z
    double curvature = 0; ///< p·Ap
    double unscale = 1;
    double target = 0; ///< The r·r at which the recurrence claims convergence.
    double bestResidual = DBL_MAX;
    int checkpoint = 0; ///< The iteration at which a true residual is due in any case.
    int strikes = 0;
    bool claimed = false;

    SOLVERSCOPE_PORTABLE void afterStart(const Limits& limits, double normB) {
        // Written so that a NaN in b reaches the threshold.
        result.threshold = limits.atol > limits.rtol * normB ? limits.atol : limits.rtol * normB;
    }

    /// `largestTerm()` gives max|aᵢᵢ|·max|xᵢ|; it is asked for only when the residual passes.
    SOLVERSCOPE_EITHER_SIDE
    template <class LargestTerm>
    SOLVERSCOPE_PORTABLE void afterTrueResidual(const Limits& limits, double norm,
                                                LargestTerm largestTerm) {
        ++result.matvecs;
        if (norm <= result.threshold &&
            norm + limits.roundingWeight * largestTerm() > result.threshold) {
            next = Next::Confirm; // Rounding error may have made it pass.
        } else {
            afterConfirmation(limits, norm);
        }
    }

    SOLVERSCOPE_PORTABLE void afterConfirmation(const Limits& limits, double norm) {
        result.residual = norm;
        if (claimed) {
            strikes = norm < bestResidual ? 0 : strikes + 1;
        }
        bestResidual = std::fmin(bestResidual, norm);
        if (!isFinite(norm) || !isFinite(result.threshold)) {
            stop(Status::NonFinite);
        } else if (norm <= result.threshold) {
            stop(Status::Converged);
        } else if (strikes >= kStagnationStrikes) {
            stop(Status::Stagnated);
        } else if (result.iterations >= limits.maxIterations) {
            stop(Status::MaxIterations);
        } else {
            planRestart(limits, norm);
        }
    }

    /// The explicit form keeps the new direction conjugate to the last, which needs r·q.
    [[nodiscard]] SOLVERSCOPE_PORTABLE bool needsConjugation(const Limits& limits) const {
        return next == Next::Restart && limits.explicitForm && result.iterations > 0;
    }

    SOLVERSCOPE_PORTABLE void afterConjugation(double rq) { c.beta = -rq / curvature; }

    SOLVERSCOPE_PORTABLE void afterRestart(double rp) {
        rho = rp;
        next = Next::Iterate;
    }

    /// False if a true residual will follow this step, so that a multigrid cycle would be wasted.
    [[nodiscard]] SOLVERSCOPE_PORTABLE bool needsCycle(StepSums sums) const {
        return sums.rr > target && isFinite(sums.rr) && result.iterations + 1 != checkpoint;
    }

    /// `jacobiRho` is r·D⁻¹r, which is about the square of the norm of the cycle's input.
    SOLVERSCOPE_PORTABLE void beforeCycle(double jacobiRho) {
        const double inRange = std::fmin(std::fmax(jacobiRho, DBL_MIN), DBL_MAX);
        c.cycleScale = std::ldexp(1.0, -std::ilogb(inRange) / 2);
    }

    /// After the cycle of a restart, an advance has to set p = z and leave x as it is.
    SOLVERSCOPE_PORTABLE void afterFirstCycle(double rz) {
        c.stepLength = 0;
        c.newDirection = true;
        afterRestart(rz);
    }

    SOLVERSCOPE_PORTABLE void afterCurvature(double pq) {
        ++result.matvecs;
        curvature = pq;
        c.alpha = rho / pq;
        c.stepLength = c.alpha * unscale;
        // |pᵢ| stays below about 2⁵¹²·√ρ, and adding less than 2⁹⁷⁰ never overflows.
        c.checkStep = !(c.stepLength * c.stepLength * std::fabs(rho) < 0x1p760);
        // One test for the usual case: on a GPU each branch lies on the iteration's critical path.
        if (!(pq > 0 && isFinite(pq / 2 + c.stepLength / 2))) [[unlikely]] {
            stop(pq <= 0 ? Status::NonPositiveCurvature : Status::NonFinite);
        }
    }

    /// Unless this stops the solve, x has to advance next.
    SOLVERSCOPE_PORTABLE void afterStep(const Limits& limits, StepSums sums) {
        c.beta = sums.rz / rho;
        if (!isFinite(sums.rr)) [[unlikely]] {
            stop(Status::NonFinite);
            return;
        }
        ++result.iterations;
        claimed = !limits.explicitForm && sums.rr <= target;
        c.newDirection = !claimed && result.iterations != checkpoint;
        rho = sums.rz;
        next = c.newDirection ? Next::Iterate : Next::TrueResidual;
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE ResidualPoint truePoint(const Limits& limits) const {
        const bool restarts =
            next == Next::Restart && !limits.explicitForm && result.iterations > 0;
        return {result.iterations, restarts ? ResidualKind::Restart : ResidualKind::True,
                result.residual};
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE ResidualPoint recursivePoint(double rr) const {
        return {result.iterations, ResidualKind::Recursive, std::sqrt(rr) * unscale};
    }

private:
    SOLVERSCOPE_PORTABLE void stop(Status status) {
        result.status = status;
        next = Next::Stop;
    }

    SOLVERSCOPE_PORTABLE void planRestart(const Limits& limits, double norm) {
        const int exponent = std::ilogb(std::fmax(norm, 0x1p-1000));
        unscale = std::ldexp(1.0, exponent);
        c.scale = std::ldexp(1.0, -exponent);
        c.beta = 0;
        // Once the recurrence has fallen by 2⁻¹⁰⁰ it is meaningless, and would underflow.
        const double scaledThreshold = std::fmax(result.threshold * c.scale, 0x1p-100);
        target = scaledThreshold * scaledThreshold;

        const int period = limits.explicitForm ? 1 : limits.refresh;
        const int left = limits.maxIterations - result.iterations;
        const int untilRefresh = period == 0 ? left : period - result.iterations % period;
        checkpoint = result.iterations + (untilRefresh < left ? untilRefresh : left);
        next = Next::Restart;
    }
};

} // namespace solverscope
