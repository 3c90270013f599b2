#pragma once

#include <string>

namespace solverscope::test {

/// The matrix with 2 on its diagonal and -1 beside it, as a Matrix Market file.
inline std::string chainMatrixText(int n) {
    const auto line = [](int row, int column, int last) {
        return std::to_string(row) + ' ' + std::to_string(column) + ' ' + std::to_string(last) +
               '\n';
    };
    std::string text = "%%MatrixMarket matrix coordinate real symmetric\n" + line(n, n, 2 * n - 1);
    for (int row = 1; row <= n; ++row) {
        text += line(row, row, 2);
        text += row > 1 ? line(row, row - 1, -1) : "";
    }
    return text;
}

} // namespace solverscope::test
