#pragma once

// A CSR matrix re-laid for SIMD lanes: slices of kPanelRows rows, each stored as `width` columns of
// one value for each row, padded with zeros. In FP64 it is lossless.

#include "solvers/core/sparse.hpp"
#include "solvers/cpu/kernels.hpp"

#include <array>
#include <vector>

namespace solverscope::cpu {

/// Rows of about the same length share a slice, but they never leave their window.
inline constexpr std::size_t kWindowRows = 256;

/// Which element of x the value in column k and lane l multiplies, counted from the slice's `base`.
/// All of them lie inside x.
enum class SliceKind : std::uint8_t {
    Diagonals, ///< indexes[k] + l: a stencil or a band, which needs no gather.
    Columns,   ///< indexes[k]: rows that share their columns, as in a block matrix.
    Near,      ///< shortIndexes[k·kPanelRows + l]
    Far,       ///< indexes[k·kPanelRows + l]
    /// Rows too unequal to be padded. The indexes are their lengths and then their columns, and the
    /// values go row by row.
    Uneven,
};

struct Slice {
    std::uint32_t valueStart = 0; ///< In units of kPanelRows values.
    std::uint32_t indexStart = 0;
    Index width = 0;
    Index base = 0;
    std::array<std::uint8_t, kPanelRows> rows{}; ///< In the window.
    SliceKind kind = SliceKind::Far;
};

/// The rows of one thread. Slices with equal values share their storage, and so do neighbours with
/// equal indexes, so a stencil with constant coefficients takes almost none.
template <class Value>
struct SlicedPart {
    RowRange rows;
    std::vector<Slice> slices;
    std::vector<Index> indexes;
    Buffer<std::uint16_t> shortIndexes;
    Buffer<Value> values;
    std::int64_t bytes = 0;
};

template <class Value>
struct SlicedMatrix {
    SlicedMatrix(const SparseView& a, const Scaling& scaling, int threads);

    std::vector<SlicedPart<Value>> parts;

    [[nodiscard]] std::int64_t bytes() const {
        std::int64_t total = 0;
        for (const auto& part : parts) {
            total += part.bytes;
        }
        return total;
    }
};

} // namespace solverscope::cpu
