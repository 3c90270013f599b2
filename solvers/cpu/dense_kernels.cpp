#include "solvers/cpu/kernels.hpp"

#include <algorithm>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/cpu/dense_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace solverscope::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A panel has as many rows as the registers can hold a sum and a multiplier for.
using Tag = hn::CappedTag<double, kPanelRows>;
constexpr std::size_t kRows = HWY_MAX_BYTES >= 64 ? 8 : 4;

/// Where the panel that begins at row `first` lies in a packed triangle. It holds the columns up to
/// its diagonal square, a vector from each row in turn.
constexpr std::size_t packedOffset(std::size_t first) {
    return first * (first + kRows) / 2;
}

/// Counted in doubles. Hardware prefetchers stop at the end of each page.
constexpr std::size_t kPrefetchDistance = 256;

/// The products of `Rows` rows from `first` on with x[0, columns). With Mirror it also adds the
/// transposed panel's product to y[0, columns).
template <std::size_t Rows, bool Mirror, bool Packed = false>
HWY_INLINE void panelProduct(const DenseRows& a, std::size_t first, std::size_t columns,
                             const double* HWY_RESTRICT x, double* HWY_RESTRICT y) {
    const Tag t;
    const std::size_t lanes = hn::Lanes(t);
    const std::size_t stride = a.stride;
    const double* HWY_RESTRICT panel =
        Packed ? a.packedTriangle + packedOffset(first) : a.values + first * stride;
    const auto place = [=](std::size_t row, std::size_t column) {
        return Packed ? column * Rows + row * lanes : row * stride + column;
    };
    hn::Vec<Tag> sums[Rows];
    [[maybe_unused]] hn::Vec<Tag> multipliers[Rows];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Rows; ++k) {
        sums[k] = hn::Zero(t);
        multipliers[k] = hn::Set(t, x[first + k]);
    }
    std::size_t j = 0;
    for (; j + lanes <= columns; j += lanes) {
        const auto xj = hn::LoadU(t, x + j);
        auto yj = Mirror ? hn::LoadU(t, y + j) : hn::Zero(t);
#pragma GCC unroll 8
        for (std::size_t k = 0; k < Rows; ++k) {
            if (Packed && k * lanes % kPanelRows == 0) {
                __builtin_prefetch(panel + place(k, j) + kPrefetchDistance);
            }
            const auto entry = hn::LoadU(t, panel + place(k, j));
            sums[k] = hn::MulAdd(entry, xj, sums[k]);
            yj = hn::MulAdd(entry, multipliers[k], yj);
        }
        if constexpr (Mirror) {
            hn::StoreU(yj, t, y + j);
        }
    }
    // The panel's square on the diagonal is multiplied in full, so it is not mirrored.
    const std::size_t mirrored = Mirror ? columns : 0;
    const std::size_t end = Mirror ? columns + Rows : columns;
    if constexpr (Mirror && Rows > 1) {
        for (; j < end; j += lanes) {
#pragma GCC unroll 8
            for (std::size_t k = 0; k < Rows; ++k) {
                sums[k] =
                    hn::MulAdd(hn::LoadU(t, panel + place(k, j)), hn::LoadU(t, x + j), sums[k]);
            }
        }
    }
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Rows; ++k) {
        double sum = hn::GetLane(hn::SumOfLanes(t, sums[k]));
        for (std::size_t rest = j; !Packed && rest < end; ++rest) {
            const double entry = panel[k * stride + rest];
            sum += entry * x[rest];
            if (rest < mirrored) {
                y[rest] += entry * x[first + k];
            }
        }
        y[first + k] = sum;
    }
}

// Reads 8n² bytes.
void product(const DenseRows& a, RowRange rows, const double* x, double* y) {
    std::size_t i = rows.begin;
    for (; i + kRows <= rows.end; i += kRows) {
        panelProduct<kRows, false>(a, i, a.n, x, y);
    }
    for (; i < rows.end; ++i) {
        panelProduct<1, false>(a, i, a.n, x, y);
    }
}

// Reads 4n² bytes.
void triangleProduct(const DenseRows& a, RowRange rows, const double* x, double* y) {
    std::fill_n(y, rows.begin, 0.0);
    std::size_t i = rows.begin;
    for (; i + kRows <= rows.end; i += kRows) {
        if (a.packedTriangle != nullptr) {
            panelProduct<kRows, true, true>(a, i, i, x, y);
        } else {
            panelProduct<kRows, true>(a, i, i, x, y);
        }
    }
    for (; i < rows.end; ++i) {
        panelProduct<1, true>(a, i, i, x, y);
    }
}

AlignedArray<double> packTriangle(const DenseRows& a) {
    const std::size_t lanes = hn::Lanes(Tag());
    auto packed = allocateAligned<double>(packedOffset(a.n / kRows * kRows) + kPrefetchDistance);
    double* next = packed.get();
    for (std::size_t first = 0; first + kRows <= a.n; first += kRows) {
        for (std::size_t j = 0; j < first + kRows; j += lanes) {
            for (std::size_t row = first; row < first + kRows; ++row) {
                next = std::copy_n(a.values + row * a.stride + j, lanes, next);
            }
        }
    }
    return packed;
}

const DenseKernels* denseTable() {
    static constexpr DenseKernels kTable{product, triangleProduct, packTriangle};
    return &kTable;
}

} // namespace
} // namespace solverscope::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace solverscope::cpu {

HWY_EXPORT(denseTable);

const DenseKernels& denseKernels() {
    return *HWY_DYNAMIC_DISPATCH(denseTable)();
}

} // namespace solverscope::cpu
#endif
