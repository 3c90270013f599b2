#include "profiler/analysis/strict/verdict.hpp"

#include <fmt/core.h>

namespace solverscope {

Verdict verdictOf(const Interval& interval, double budget) {
    if (interval.high <= 1 + budget) {
        return Verdict::Within;
    }
    return interval.low > 1 + budget ? Verdict::Regression : Verdict::Inconclusive;
}

std::string verdictText(Verdict verdict, double budget) {
    switch (verdict) {
    case Verdict::Faster:
        return "faster";
    case Verdict::Within:
        return "within " + percentText(budget);
    case Verdict::Inconclusive:
        return "inconclusive";
    case Verdict::Regression:
        return "regression";
    case Verdict::Failed:
        break;
    }
    return "comparison failed";
}

std::string percentText(double fraction) {
    return fmt::format("{:.5g}%", 100 * fraction);
}

} // namespace solverscope
