#pragma once

#include "solvers/problems/input/input_file.hpp"
#include "solverscope/matrix.hpp"

#include <optional>
#include <span>
#include <string>

namespace solverscope {

/// Why a system of this size cannot be solved here, or nothing if it can. The sizes are doubles
/// because they come straight from a header or a name and may fit no integer.
std::optional<std::string> sizeProblem(Format format, double n, double nnz);

/// A shape for a message, such as 6 x 2.
std::string shapeText(std::span<const double> shape);

/// The order of a matrix of this shape. Fails the file unless it is square and fits.
Index checkedOrder(const InputFile& file, Format format, double rows, double columns, double nnz);

} // namespace solverscope
