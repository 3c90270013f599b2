#pragma once

#include "solvers/problems/input/input_file.hpp"

namespace solverscope {

enum class FileFormat { Text, Npy, Npz, Petsc, Tar };

/// Looks at the first bytes, and leaves them unread. What is nothing else counts as text.
FileFormat recogniseFormat(InputFile& file);

} // namespace solverscope
