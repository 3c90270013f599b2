#pragma once

#include "solverscope/matrix.hpp"

#include <vector>

namespace solverscope {

struct Triplets {
    std::vector<Index> rows;
    std::vector<Index> columns;
    std::vector<double> values;
};

struct Assembled {
    Matrix matrix;
    bool exactlySymmetric = false; ///< If false, it has yet to be checked.
};

/// CSR with sorted rows and duplicates summed in the file's order. With `mirror`, each entry off
/// the diagonal stands for its transpose too.
Assembled assembleCsr(Index n, Triplets triplets, bool mirror);

} // namespace solverscope
