#pragma once

// Small linear systems for tests, and the plain CG that every back end is compared with.

#include "solverscope/hierarchy.hpp"
#include "solverscope/options.hpp"
#include "solverscope/problems.hpp"
#include "solverscope/result.hpp"

#include <vector>

namespace solverscope::test {

using Rows = std::vector<std::vector<double>>;

/// CSR leaves the zeros out.
Matrix matrixOf(const Rows& rows, Format format);

struct RandomShape {
    Index n = 1;
    Format format = Format::Csr;
    int entriesPerRow = 6; ///< Roughly; CSR only.
    Index bandwidth = 0;   ///< 0: entries lie anywhere.
    bool denseRow = false; ///< One full row and column, in the middle.
    unsigned seed = 1;
};

/// Diagonally dominant, so SPD, with a diagonal that varies enough for Jacobi to matter.
Problem randomSystem(const RandomShape& shape);

struct Solution {
    Result result;
    std::vector<double> x;
    History history;
    Hierarchy hierarchy; ///< Only from the prepared scope.
};

/// The policy in textbook form, with none of its safeguards.
Solution referenceCg(const Problem& problem, const Options& options);

/// ‖a − b‖₂ / ‖b‖₂
double relativeError(const std::vector<double>& a, const std::vector<double>& b);

} // namespace solverscope::test
