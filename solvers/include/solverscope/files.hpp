#pragma once

// Matrices and vectors on disk. Formats are recognised by content, and any of them may be gzipped.
// A file that cannot be used throws Error with its name, the line and the cause.

#include "solverscope/matrix.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace solverscope {

/// A real, finite, square matrix that is symmetric up to rounding. Matrix Market coordinate files
/// and plain lines of row, column and value become CSR, with duplicates summed. Matrix Market
/// arrays, NumPy .npy files and plain square tables become dense.
Matrix readMatrix(const std::filesystem::path& file);

/// A vector of exactly n finite numbers: Matrix Market, .npy, or a plain row or column.
std::vector<double> readVector(const std::filesystem::path& file, Index n);

/// Throws Error unless the diagonal of `a`, which was read from `file`, is positive.
void requirePositiveDiagonal(const Matrix& a, const std::filesystem::path& file);

/// `x` as a Matrix Market array that reads back bit for bit.
std::string matrixMarketText(std::span<const double> x);

} // namespace solverscope
