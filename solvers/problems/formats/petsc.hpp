#pragma once

// PETSc's binary format: objects one after another, each of which starts with its class.

#include "solvers/problems/assembly.hpp"
#include "solvers/problems/input/input_file.hpp"

#include <functional>
#include <vector>

namespace solverscope {

bool isPetsc(InputFile& file);

/// The matrix that the file starts with.
Assembled readPetscMatrix(InputFile& file);

/// The first vector. `requireLength` gets its declared length, and has to throw if that is wrong.
std::vector<double> readPetscVector(InputFile& file,
                                    const std::function<void(double)>& requireLength);

/// Whether the file starts with a matrix, and has a vector after it.
bool petscHoldsRightHandSide(InputFile& file);

} // namespace solverscope
