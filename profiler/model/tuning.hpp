#pragma once

#include "profiler/model/measurement.hpp"

namespace solverscope {

/// The short trial of one variant, by which `tune` chooses those worth measuring properly.
struct Screening {
    Variant variant;
    std::optional<double> setupMs;
    std::optional<double> solveMs;
    std::optional<GatedSolve> solve;
    bool stopped = false;               ///< It was cut short, because it could no longer win.
    std::optional<std::string> problem; ///< Why it has no time.
    std::string recipe;                 ///< How to get this solver in one's own program.

    [[nodiscard]] bool finished() const { return solveMs && !problem; }
    [[nodiscard]] double totalMs(int solves) const {
        return setupMs.value_or(0) + solves * *solveMs;
    }
};

/// What makes a campaign the second half of a `tune`. Its variants are the best of those screened.
struct Tuning {
    int solves = 1; ///< How many solves share one set-up.
    std::vector<Screening> screened;
};

} // namespace solverscope
