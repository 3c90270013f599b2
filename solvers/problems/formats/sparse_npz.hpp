#pragma once

// A sparse matrix or array as scipy.sparse.save_npz writes it.

#include "solvers/problems/assembly.hpp"
#include "solvers/problems/formats/npz.hpp"

#include <string>

namespace solverscope {

struct SparseNpzHeader {
    std::string format; ///< SciPy's name, such as csr.
    // The sizes are doubles, because a file can declare any number until the caller checks it.
    double rows = 0; ///< An array of one dimension has one row.
    double columns = 0;
    double entries = 0;
};

SparseNpzHeader readSparseNpzHeader(const NpzFile& npz);

/// The entries in the file's order, without the zeros that fill up diagonals and blocks.
Triplets readSparseNpzEntries(const NpzFile& npz, const SparseNpzHeader& header);

} // namespace solverscope
