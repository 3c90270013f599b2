#pragma once

// Which solver is the fastest when one set-up serves a number of solves.

#include "profiler/analysis/medians.hpp"

namespace solverscope {

/// A row's total time, as a function of the number of solves.
struct CostLine {
    RowKey key;
    std::string name; ///< The candidate, with its settings if the case has several rows of it.
    double setupMs = 0;
    double solveMs = 0;
    /// The fewest solves for which it is the fastest of its case. Empty if it never is.
    std::optional<std::int64_t> winsFrom;
    /// The fewest solves for which it beats the line that is the fastest for one solve.
    std::optional<std::int64_t> repaidAfter;

    [[nodiscard]] double totalMs(double solves) const { return setupMs + solves * solveMs; }
};

struct BreakEven {
    std::string caseName;
    std::vector<CostLine> lines;

    /// The lines that win, in the order in which they do.
    [[nodiscard]] std::vector<const CostLine*> winners() const;
};

/// Fills in `winsFrom` and `repaidAfter`.
void findWinners(std::vector<CostLine>& lines);

/// One for each case that has prepared rows which passed the gate, and whose set-up is known.
std::vector<BreakEven> breakEvens(const std::vector<MedianRow>& rows);

} // namespace solverscope
