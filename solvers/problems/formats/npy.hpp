#pragma once

#include "solvers/problems/input/input_file.hpp"

#include <span>
#include <vector>

namespace solverscope {

struct NpyHeader {
    std::vector<double> shape; ///< Doubles, because a header can declare any size.
    bool fortranOrder = false;
    char kind = 'f'; ///< NumPy's letter: 'f', 'i' or 'u'.
    int itemBytes = 8;
    bool swapBytes = false;
};

bool isNpy(const InputFile& file);
NpyHeader readNpyHeader(InputFile& file);

/// The next `count` elements as they are stored. They have to be finite, and to end the file.
std::vector<double> readNpyValues(InputFile& file, const NpyHeader& header, std::size_t count);

} // namespace solverscope
