#include "solvers/cpu/kernels.hpp"

namespace solverscope::cpu {

// Moves 12 bytes an entry and 20 a row.
double csrProduct(const MatrixView& a, RowRange rows, const double* x, double* y) {
    const double* values = a.values;
    const Index* columns = a.columns;
    double dot = 0;
    for (std::size_t i = rows.begin; i < rows.end; ++i) {
        double even = 0;
        double odd = 0;
        std::ptrdiff_t k = a.rowStarts[i];
        const std::ptrdiff_t end = a.rowStarts[i + 1];
        for (; k + 1 < end; k += 2) {
            even += values[k] * x[columns[k]];
            odd += values[k + 1] * x[columns[k + 1]];
        }
        if (k < end) {
            even += values[k] * x[columns[k]];
        }
        y[i] = even + odd;
        dot += x[i] * (even + odd);
    }
    return dot;
}

} // namespace solverscope::cpu
