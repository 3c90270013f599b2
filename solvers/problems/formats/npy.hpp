#pragma once

#include "solvers/problems/input/binary_numbers.hpp"

#include <string>
#include <vector>

namespace solverscope {

struct NpyHeader {
    std::vector<double> shape; ///< Doubles, because a header can declare any size.
    bool fortranOrder = false;
    NumberType type;
};

bool isNpy(const InputFile& file);
NpyHeader readNpyHeader(InputFile& file);

/// The next `count` elements as they are stored. They have to be finite, and to end the file.
std::vector<double> readNpyValues(InputFile& file, const NpyHeader& header, std::size_t count);

/// The same for elements that have to lie between 0 and `largest`.
std::vector<Index> readNpyIndexes(InputFile& file, const NpyHeader& header, std::size_t count,
                                  Index largest);

/// Reads a whole file that holds one short string.
std::string readNpyWord(InputFile& file);

} // namespace solverscope
