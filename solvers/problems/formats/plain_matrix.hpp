#pragma once

#include "solvers/problems/assembly.hpp"
#include "solvers/problems/input/text_start.hpp"

namespace solverscope {

/// A matrix in a file with no banner: a square table, or lines of a row, a column and a value,
/// counted from 1, or from 0 if an index is 0.
Assembled readPlainMatrix(InputFile& file, const TextStart& start);

} // namespace solverscope
