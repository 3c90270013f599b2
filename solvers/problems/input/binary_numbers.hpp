#pragma once

#include "solvers/problems/input/input_file.hpp"
#include "solverscope/matrix.hpp"

#include <string_view>
#include <vector>

namespace solverscope {

struct NumberType {
    char kind = 'f'; ///< NumPy's letter: 'f', 'i' or 'u'.
    int bytes = 8;
    bool swapBytes = false;
};

double decodeNumber(NumberType type, const char* bytes);

/// Appends the next `count` numbers, which have to be finite. Returns false if the file ends first.
[[nodiscard]] bool appendValues(InputFile& file, NumberType type, std::size_t count,
                                std::vector<double>& values);

/// The next `count` integers, which have to lie between 0 and `largest`. Messages call them `what`.
std::vector<Index> readIndexes(InputFile& file, NumberType type, std::size_t count, Index largest,
                               std::string_view what);

} // namespace solverscope
