#pragma once

#include "app/cli/commands.hpp"
#include "profiler/analysis/strict/verdict.hpp"

namespace solverscope {

/// `base` with every given option applied.
inline VerdictRules applyArguments(VerdictRules base, const RuleArguments& arguments) {
    base.maxRegression = arguments.maxRegression.value_or(base.maxRegression);
    base.simultaneous = base.simultaneous || arguments.simultaneous;
    if (!arguments.gateOn.empty()) {
        base.gateOn = listItems(arguments.gateOn);
    }
    return base;
}

inline ExitCode exitCodeOf(Verdict verdict) {
    return verdict == Verdict::Within         ? Good
           : verdict == Verdict::Inconclusive ? Inconclusive
                                              : Negative;
}

} // namespace solverscope
