#pragma once

// Matrices and vectors on disk. Formats are recognised by content, and any but .npz may be gzipped.
// A file that cannot be used throws Error with its name, the line and the cause.

#include "solverscope/matrix.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace solverscope {

/// A real, finite, square matrix that is symmetric up to rounding. Matrix Market coordinate files,
/// plain lines of row, column and value, SciPy's sparse .npz and PETSc's AIJ become CSR, with
/// duplicates summed. Matrix Market arrays, NumPy's arrays, PETSc's native dense format and plain
/// square tables become dense. Of a SuiteSparse .tar.gz, this reads NAME/NAME.mtx or the only .mtx.
Matrix readMatrix(const std::filesystem::path& file);

/// A vector of exactly n finite numbers: Matrix Market, .npy, .npz, PETSc, or a plain row or
/// column. Of a PETSc file that starts with a matrix, this reads the first vector after it, and of
/// a SuiteSparse .tar.gz, NAME_b.mtx.
std::vector<double> readVector(const std::filesystem::path& file, Index n);

/// Near-null vectors for Matrix::nearNull: a table with n rows, or else n columns, in Matrix
/// Market, .npy, a dense .npz or plain text. None of them may be zero.
std::vector<double> readNearNull(const std::filesystem::path& file, Index n);

/// Whether `file` is a PETSc file with a vector after its matrix, or an archive with a NAME_b.mtx
/// of one column. False for a pipe, which is left unread. Throws Error at any damage that it meets.
bool holdsRightHandSide(const std::filesystem::path& file);

/// Throws Error unless the diagonal of `a`, which was read from `file`, is positive.
void requirePositiveDiagonal(const Matrix& a, const std::filesystem::path& file);

/// `x` as a Matrix Market array that reads back bit for bit.
std::string matrixMarketText(std::span<const double> x);

} // namespace solverscope
