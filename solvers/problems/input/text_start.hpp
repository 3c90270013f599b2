#pragma once

#include "solvers/problems/input/input_file.hpp"

#include <string>
#include <string_view>

namespace solverscope {

struct TextStart {
    std::string_view line; ///< The line just read: a Matrix Market banner, or the first numbers.
    bool isBanner = false;
    std::string heading; ///< The last line of words above it; empty if there is none.
};

/// Reads past comments, a title and the names of columns. Fails the file if nothing follows them.
TextStart readTextStart(InputFile& file);

} // namespace solverscope
