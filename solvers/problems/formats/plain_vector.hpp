#pragma once

#include "solvers/problems/input/text_start.hpp"
#include "solverscope/matrix.hpp"

#include <vector>

namespace solverscope {

/// The n numbers of a file with no banner: a column, a row that may be wrapped, or a column beside
/// its row numbers. A line with their count may come first.
std::vector<double> readPlainVector(InputFile& file, const TextStart& start, Index n);

} // namespace solverscope
