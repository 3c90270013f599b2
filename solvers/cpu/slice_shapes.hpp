#pragma once

#include "solvers/cpu/sliced_matrix.hpp"

namespace solverscope::cpu {

/// The slices of some rows, before their storage is filled.
struct SliceShapes {
    std::vector<Slice> slices; ///< kWindowRows / kPanelRows of them for each whole window.
    /// Complete for Diagonals and Columns. For Far and Uneven, the room is there.
    std::vector<Index> indexes;
    std::int64_t shortIndexes = 0;
    std::int64_t values = 0;
};

/// Gives each slice the kind that multiplies fastest.
SliceShapes shapeSlices(const SparseView& a, RowRange rows);

} // namespace solverscope::cpu
