#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace solverscope {

inline void addOnce(std::vector<std::string>& lines, const std::string& line) {
    if (std::ranges::count(lines, line) == 0) {
        lines.push_back(line);
    }
}

} // namespace solverscope
