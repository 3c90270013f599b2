#include "solvers/cpu/kernels.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/cpu/sliced_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace solverscope::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, kPanelRows>;

/// The sum over k of the slice's column k times `factor(k)`, in two chains.
template <class Factor>
HWY_INLINE hn::Vec<Tag> sumColumns(const double* values, std::size_t width, Factor factor) {
    const Tag t;
    auto even = hn::Zero(t);
    auto odd = hn::Zero(t);
    std::size_t k = 0;
    for (; k + 1 < width; k += 2) {
        even = hn::MulAdd(hn::LoadU(t, values + k * kPanelRows), factor(k), even);
        odd = hn::MulAdd(hn::LoadU(t, values + (k + 1) * kPanelRows), factor(k + 1), odd);
    }
    if (k < width) {
        even = hn::MulAdd(hn::LoadU(t, values + k * kPanelRows), factor(k), even);
    }
    return hn::Add(even, odd);
}

/// One vector of a slice's rows, from `lane` on. `x` points at the slice's first row.
HWY_INLINE hn::Vec<Tag> sliceProduct(const SlicedView& a, const Slice& slice, std::size_t lane,
                                     const double* x) {
    const Tag t;
    const double* values = a.values + slice.valueStart + lane;
    const Index* indexes = a.indexes + slice.indexStart;
    const auto width = static_cast<std::size_t>(slice.width);
    if (slice.kind == SliceKind::Diagonals) {
        return sumColumns(values, width, [=](std::size_t k) HWY_ATTR {
            return hn::LoadU(t, x + lane + indexes[k]);
        });
    }
    if (slice.kind == SliceKind::Columns) {
        return sumColumns(values, width,
                          [=](std::size_t k) HWY_ATTR { return hn::Set(t, x[indexes[k]]); });
    }
    return sumColumns(values, width, [=](std::size_t k) HWY_ATTR {
        // Plain loads: the gather instruction is slower wherever its microcode has been patched.
        HWY_ALIGN double gathered[kPanelRows];
        for (std::size_t l = 0; l < hn::Lanes(t); ++l) {
            gathered[l] = x[indexes[k * kPanelRows + lane + l]];
        }
        return hn::Load(t, gathered);
    });
}

// Moves at most 12 bytes a value, and 16 a row.
double product(const SlicedView& a, RowRange rows, const double* x, double* y) {
    const Tag t;
    auto dot = hn::Zero(t);
    double rest = 0;
    for (std::size_t first = rows.begin; first < rows.end; first += kPanelRows) {
        const Slice slice = a.slices[first / kPanelRows];
        const bool whole = first + kPanelRows <= rows.end;
        for (std::size_t lane = 0; lane < kPanelRows; lane += hn::Lanes(t)) {
            const auto sum = sliceProduct(a, slice, lane, x + first);
            hn::StoreU(sum, t, y + first + lane);
            if (whole) {
                dot = hn::MulAdd(sum, hn::LoadU(t, x + first + lane), dot);
            }
        }
        for (std::size_t i = first; !whole && i < rows.end; ++i) {
            rest += x[i] * y[i];
        }
    }
    return hn::GetLane(hn::SumOfLanes(t, dot)) + rest;
}

} // namespace
} // namespace solverscope::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace solverscope::cpu {

HWY_EXPORT(product);

double slicedProduct(const SlicedView& a, RowRange rows, const double* x, double* y) {
    return HWY_DYNAMIC_DISPATCH(product)(a, rows, x, y);
}

} // namespace solverscope::cpu
#endif
