#pragma once

#include "solvers/core/policy.hpp"

namespace solverscope {

inline constexpr int kNeverPause = -1;

/// Operations that can have a multigrid cycle. Their `restart` and `step` work as with Jacobi, and
/// `cycle` then gives the z that `advance` uses.
template <class Operations>
concept CanCycle = requires(Operations ops) { ops.hasCycle(); };

/// Takes a true residual, and restarts the direction unless that ends the solve.
SOLVERSCOPE_EITHER_SIDE
template <class Operations>
SOLVERSCOPE_PORTABLE void restartCg(Operations& ops, const Limits& limits, Policy& policy) {
    struct LargestTerm {
        Operations& ops;
        SOLVERSCOPE_EITHER_SIDE
        SOLVERSCOPE_PORTABLE double operator()() const { return ops.largestTerm(); }
    };

    // r = b − A·x; ‖r‖
    policy.afterTrueResidual(limits, ops.trueResidual(), LargestTerm{ops});
    if (policy.next == Next::Confirm) {
        // The same in twice the precision.
        policy.afterConfirmation(limits, ops.compensatedResidual());
    }
    if (ops.recording()) {
        ops.record(policy.truePoint(limits));
    }
    if (policy.next == Next::Stop) {
        return;
    }
    if (policy.needsConjugation(limits)) {
        // β = −r·q / p·q
        policy.afterConjugation(ops.residualDotProduct(policy.c));
    }
    // r = scale·r; p = z + β·p, where β is 0 in the standard form; ρ = r·p
    policy.afterRestart(ops.restart(policy.c));
    if constexpr (CanCycle<Operations>) {
        if (ops.hasCycle()) {
            // z = M⁻¹r; ρ = r·z; p = z
            policy.beforeCycle(policy.rho);
            policy.afterFirstCycle(ops.cycle(policy.c));
            ops.advance(policy.c);
        }
    }
}

/// Goes on with a solve until it stops, or has made `pauseAt` iterations in all. The policy and the
/// vectors x, r, p and q are then all that a later call needs.
SOLVERSCOPE_EITHER_SIDE
template <class Operations>
SOLVERSCOPE_PORTABLE void continueCg(Operations& ops, const Limits& limits, Policy& policy,
                                     int pauseAt) {
    while (policy.next != Next::Stop && policy.result.iterations != pauseAt) {
        if (policy.next == Next::TrueResidual) {
            restartCg(ops, limits, policy);
        }
        while (policy.next == Next::Iterate && policy.result.iterations != pauseAt) {
            // q = A·p; α = ρ / p·q
            policy.afterCurvature(ops.curvature());
            if (policy.next == Next::Stop) {
                break;
            }
            // r = r − α·q; β = r·z / ρ; ρ = r·z
            const bool steps = !limits.explicitForm || policy.c.checkStep;
            StepSums sums = steps ? ops.step(policy.c) : StepSums{};
            if constexpr (CanCycle<Operations>) {
                if (ops.hasCycle() && policy.needsCycle(sums)) {
                    policy.beforeCycle(sums.rz);
                    sums.rz = ops.cycle(policy.c);
                }
            }
            policy.afterStep(limits, sums);
            if (policy.next == Next::Stop) {
                break;
            }
            // x = x + α·p; p = z + β·p. x moves only now that the step is known to be finite.
            ops.advance(policy.c);
            if (ops.recording() && !limits.explicitForm) [[unlikely]] {
                ops.record(policy.recursivePoint(sums.rr));
            }
        }
    }
}

/// Conjugate gradients over the operations of a back end, with z = M⁻¹r. The CPU and the CUDA host
/// mode run it on the host; persistent kernels run it in every thread, with collective operations.
SOLVERSCOPE_EITHER_SIDE
template <class Operations>
SOLVERSCOPE_PORTABLE Result runCg(Operations& ops, const Limits& limits) {
    Policy policy;
    // x = x0; ‖b‖
    policy.afterStart(limits, ops.start());
    continueCg(ops, limits, policy, kNeverPause);
    return policy.result;
}

} // namespace solverscope
