#include "profiler/model/ab_design.hpp"

#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {

void validate(const VerdictRules& rules) {
    if (!(rules.maxRegression >= 0 && rules.maxRegression <= 1)) {
        throw Error(fmt::format("the regression budget is a fraction from 0 to 1, such as 0.05 for "
                                "5%, but is {}",
                                rules.maxRegression));
    }
    if (rules.solves < 1) {
        throw Error(fmt::format("the number of solves must be 1 or more, but is {}", rules.solves));
    }
}

void validate(const AbDesign& design) {
    validate(design.rules);
    if (design.timeLimitSeconds && !design.paired()) {
        throw Error("an order fixes the number of blocks, so it takes no time limit");
    }
    const auto a = std::ranges::count(design.order, 'A');
    if (std::ranges::count(design.order, 'B') != a || std::ssize(design.order) != 2 * a) {
        throw Error(fmt::format("the order needs as many A as B and nothing else, such as ABBA, "
                                "but is '{:.60}'",
                                design.order));
    }
}

} // namespace solverscope
