#pragma once

#include "solverscope/matrix.hpp"
#include "widgets/matrix/pattern_view.hpp"

#include <string>

namespace solverscope {

/// What one pass over a matrix shows. A stored zero is not counted as an entry.
struct MatrixSurvey {
    Index n = 0;
    std::int64_t entries = 0;
    Index shortestRow = 0;
    double medianRow = 0;
    Index longestRow = 0;
    Index bandwidth = 0; ///< The greatest distance of an entry from the diagonal.
    double lowestDiagonal = 0;
    double highestDiagonal = 0;
    /// The rows whose diagonal is, up to rounding, at least the sum of the others' magnitudes.
    Index dominantRows = 0;
    bool holdsRhs = false; ///< Whether its file brings its own b.
    SparsityPattern pattern;
};

MatrixSurvey surveyMatrix(const Matrix& a);

/// Reads a file, or builds a built-in case. Throws Error with the reader's message.
MatrixSurvey surveyCase(const std::string& nameOrFile);

/// Whether this is a built-in case that would take seconds, or much memory, to build.
bool isCostlyBuiltInCase(const std::string& name);

} // namespace solverscope
