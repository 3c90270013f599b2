#pragma once

// A tar archive of the SuiteSparse Matrix Collection: NAME/NAME.mtx, beside NAME_b.mtx and others.

#include "solvers/problems/input/input_file.hpp"

#include <functional>

namespace solverscope {

enum class SuiteSparsePart { Matrix, RightHandSide };

/// Calls `read` with that member. Fails the file, listing the members, if it is missing or in
/// doubt.
void readSuiteSparseMember(InputFile& file, SuiteSparsePart part,
                           const std::function<void(InputFile&)>& read);

/// Whether there is a NAME_b.mtx of one column.
bool suiteSparseHoldsRightHandSide(InputFile& file);

} // namespace solverscope
