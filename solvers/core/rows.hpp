#pragma once

// Work on a single row of a matrix that is off the hot path, shared by host and device code.

#include "solvers/core/portable.hpp"
#include "solverscope/matrix.hpp"

#include <cmath>

namespace solverscope {

/// aᵢᵢ, or 0 if it is not stored.
SOLVERSCOPE_PORTABLE double diagonalEntry(const MatrixView& a, Index row) {
    if (a.format == Format::Dense) {
        return a.values[std::int64_t{row} * a.n + row];
    }
    Index low = a.rowStarts[row];
    const Index end = a.rowStarts[row + 1];
    for (Index high = end; low < high;) {
        const Index middle = low + (high - low) / 2;
        if (a.columns[middle] < row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < end && a.columns[low] == row ? a.values[low] : 0;
}

/// A product that the compiler may not fuse into a following addition. Host code that includes this
/// header is compiled with -ffp-contract=off.
SOLVERSCOPE_PORTABLE double roundedProduct(double a, double b) {
#ifdef __CUDA_ARCH__
    return __dmul_rn(a, b);
#else
    return a * b;
#endif
}

/// A sum in twice the precision: the rounding error of every product and addition is recovered
/// exactly, and added back at the end.
struct CompensatedSum {
    double sum = 0;
    double error = 0;

    SOLVERSCOPE_PORTABLE void add(double term, double errorOfTerm) {
        const double next = sum + term;
        const double added = next - sum;
        error += ((sum - (next - added)) + (term - added)) + errorOfTerm;
        sum = next;
    }

    SOLVERSCOPE_PORTABLE void subtractProduct(double value, double factor) {
        const double product = roundedProduct(-value, factor);
        add(product, std::fma(-value, factor, -product));
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE double value() const { return sum + error; }
};

/// bᵢ − (A·x)ᵢ as if computed in twice the precision. `x(j)` gives xⱼ.
SOLVERSCOPE_EITHER_SIDE
template <class X>
SOLVERSCOPE_PORTABLE double compensatedRowResidual(const MatrixView& a, Index row, double b, X x) {
    const bool dense = a.format == Format::Dense;
    const std::int64_t begin = dense ? std::int64_t{row} * a.n : a.rowStarts[row];
    const std::int64_t end = dense ? begin + a.n : a.rowStarts[row + 1];
    CompensatedSum residual{b};
    for (std::int64_t k = begin; k < end; ++k) {
        residual.subtractProduct(a.values[k],
                                 x(dense ? static_cast<Index>(k - begin) : a.columns[k]));
    }
    return residual.value();
}

} // namespace solverscope
