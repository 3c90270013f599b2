#pragma once

// A CSR matrix re-laid for SIMD lanes or a warp: slices of `height` rows, each stored as `width`
// columns of `height` values, padded with zeros. It is lossless.

#include "solverscope/matrix.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace solverscope {

/// Which element of x the value in column k and lane l multiplies, counted from the slice's first
/// row. All of them lie inside x.
enum class SliceKind : std::int32_t {
    Diagonals, ///< indexes[k] + l: a stencil or a band, which needs no gather.
    Columns,   ///< indexes[k]: rows that share their columns, as in a block matrix.
    Scattered, ///< indexes[k·height + l]
};

struct alignas(16) Slice {
    std::uint32_t valueStart = 0;
    std::uint32_t indexStart = 0;
    std::int32_t width = 0;
    SliceKind kind = SliceKind::Scattered;
};

struct SlicedView {
    const Slice* slices = nullptr; ///< Null if there is no sliced layout.
    const double* values = nullptr;
    const Index* indexes = nullptr;
};

/// Slices with equal values or equal indexes share their storage, so a stencil with constant
/// coefficients takes almost none.
struct SlicedMatrix {
    std::vector<Slice> slices;
    std::vector<double> values;
    std::vector<Index> indexes;
};

/// Costs per value, in units of one value of a slice that needs no gather.
struct SlicingCosts {
    int height = 1;
    double scattered = 1;
    double csr = 1;
};

/// Empty if padding would make the product slower than in CSR. `a` is on the host.
std::optional<SlicedMatrix> sliceMatrix(const MatrixView& a, const SlicingCosts& costs);

} // namespace solverscope
