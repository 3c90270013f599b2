#include "solverscope/options.hpp"

#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace solverscope {

int defaultMaxIterations(std::int64_t n) {
    return static_cast<int>(
        std::clamp<std::int64_t>(10 * n, 2000, std::numeric_limits<int>::max()));
}

void validate(const Options& options) {
    for (const auto& [name, value] : {std::pair{"rtol", options.rtol}, {"atol", options.atol}}) {
        if (!std::isfinite(value) || value < 0) {
            throw Error(fmt::format("{} must be finite and not negative, but is {}", name, value));
        }
    }
    if (options.maxIterations.value_or(0) < 0) {
        throw Error(fmt::format("maxiter must not be negative, but is {}", *options.maxIterations));
    }
    if (options.residualRefresh < 0) {
        throw Error(fmt::format("the residual refresh must not be negative, but is {}",
                                options.residualRefresh));
    }
    if (static_cast<std::size_t>(options.preconditioner) >=
        EnumNames<Preconditioner>::kNames.size()) {
        throw Error("this solver's preconditioners are none, jacobi and amg");
    }
    if (options.algorithm == Algorithm::Explicit &&
        options.preconditioner != Preconditioner::None) {
        throw Error("the explicit algorithm takes no preconditioner");
    }
}

} // namespace solverscope
