#pragma once

#include "solvers/core/huge_pages.hpp"

#include <vector>

namespace solverscope {

template <class T>
void reserveLarge(std::vector<T>& array, std::size_t count) {
    array.reserve(count);
    adviseHugePages(array.data(), count * sizeof(T));
}

} // namespace solverscope
