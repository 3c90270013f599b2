#pragma once

#include "app/cli/commands.hpp"
#include "profiler/analysis/strict/verdict.hpp"

namespace solverscope {

/// `base` with every given option applied.
inline VerdictRules applyArguments(VerdictRules base, const RuleArguments& arguments) {
    base.maxRegression = arguments.maxRegression.value_or(base.maxRegression);
    base.simultaneous = arguments.simultaneous.value_or(base.simultaneous);
    if (!arguments.gateOn.empty()) {
        base.gateOn = listItems(arguments.gateOn);
    }
    base.basis = arguments.basis ? parseName<Basis>(*arguments.basis) : base.basis;
    base.phase = arguments.phase    ? parseName<JudgedPhase>(*arguments.phase)
                 : arguments.solves ? JudgedPhase::Total
                                    : base.phase;
    base.solves = arguments.solves.value_or(base.solves);
    if (arguments.solves && base.phase != JudgedPhase::Total) {
        throw Error("--solves counts the set-up too, so it goes with --phase total only");
    }
    return base;
}

inline ExitCode exitCodeOf(Verdict verdict) {
    return verdict <= Verdict::Within         ? Good
           : verdict == Verdict::Inconclusive ? Inconclusive
                                              : Negative;
}

} // namespace solverscope
