#include "solvers/cpu/sliced_kernels.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/cpu/sliced_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace solverscope::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
template <class Value>
using Tag = hn::CappedTag<Value, kPanelRows>;

/// One core does not reach its bandwidth on a single stream that only the hardware prefetches.
HWY_INLINE void prefetchAhead(const void* address) {
    __builtin_prefetch(static_cast<const char*>(address) + 2048);
}

/// The sum over k of the slice's column k times `factor(k)`, in two chains.
template <class Value, class Factor>
HWY_INLINE hn::Vec<Tag<Value>> sumColumns(const Value* values, std::size_t width, Factor factor) {
    const Tag<Value> t;
    auto even = hn::Zero(t);
    auto odd = hn::Zero(t);
    std::size_t k = 0;
    for (; k + 1 < width; k += 2) {
        prefetchAhead(values + k * kPanelRows);
        prefetchAhead(values + (k + 1) * kPanelRows);
        even = hn::MulAdd(hn::LoadU(t, values + k * kPanelRows), factor(k), even);
        odd = hn::MulAdd(hn::LoadU(t, values + (k + 1) * kPanelRows), factor(k + 1), odd);
    }
    if (k < width) {
        even = hn::MulAdd(hn::LoadU(t, values + k * kPanelRows), factor(k), even);
    }
    return hn::Add(even, odd);
}

/// `x` points at the slice's base, here and below.
template <class Value>
HWY_INLINE void multiplyShared(const Slice& slice, const Value* values, const Index* indexes,
                               const Value* x, Value* window) {
    const Tag<Value> t;
    const auto width = static_cast<std::size_t>(slice.width);
    for (std::size_t lane = 0; lane < kPanelRows; lane += hn::Lanes(t)) {
        const auto diagonal = [=](std::size_t k)
                                  HWY_ATTR { return hn::LoadU(t, x + lane + indexes[k]); };
        const auto column = [=](std::size_t k) HWY_ATTR { return hn::Set(t, x[indexes[k]]); };
        hn::StoreU(slice.kind == SliceKind::Diagonals ? sumColumns(values + lane, width, diagonal)
                                                      : sumColumns(values + lane, width, column),
                   t, window + slice.rows[0] + lane);
    }
}

/// Plain loads: the gather instruction is slower wherever its microcode has been patched.
template <class Value, class Offset>
HWY_INLINE void multiplyGathered(const Slice& slice, const Value* values, const Offset* indexes,
                                 const Value* x, Value* window) {
    Value sums[kPanelRows] = {};
    for (Index k = 0; k < slice.width; ++k, values += kPanelRows, indexes += kPanelRows) {
        prefetchAhead(values);
        prefetchAhead(indexes);
        for (std::size_t lane = 0; lane < kPanelRows; ++lane) {
            sums[lane] += values[lane] * x[indexes[lane]];
        }
    }
    for (std::size_t lane = 0; lane < kPanelRows; ++lane) {
        window[slice.rows[lane]] = sums[lane];
    }
}

template <class Value>
HWY_INLINE void multiplyUneven(const Slice& slice, const Value* values, const Index* lengths,
                               const Value* x, Value* window) {
    const Index* indexes = lengths + kPanelRows;
    std::size_t k = 0;
    for (std::size_t lane = 0; lane < kPanelRows; ++lane) {
        const std::size_t end = k + lengths[lane];
        Value sums[4] = {};
        for (; k + 4 <= end; k += 4) {
            for (std::size_t chain = 0; chain < 4; ++chain) {
                sums[chain] += values[k + chain] * x[indexes[k + chain]];
            }
        }
        for (; k < end; ++k) {
            sums[0] += values[k] * x[indexes[k]];
        }
        window[slice.rows[lane]] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
}

/// The products of `count` rows from `first` on, which is the start of a window.
template <class Value>
HWY_INLINE void multiplyWindow(const SlicedPart<Value>& a, std::size_t first, std::size_t count,
                               const Value* x, Value* window) {
    const Slice* slice = a.slices.data() + (first - a.rows.begin) / kPanelRows;
    for (const Slice* end = slice + (count + kPanelRows - 1) / kPanelRows; slice != end; ++slice) {
        const Value* values = a.values.data() + kPanelRows * slice->valueStart;
        const Value* base = x + slice->base;
        if (slice->kind == SliceKind::Near) {
            multiplyGathered(*slice, values, a.shortIndexes.data() + kPanelRows * slice->indexStart,
                             base, window);
            continue;
        }
        const Index* indexes = a.indexes.data() + slice->indexStart;
        if (slice->kind == SliceKind::Far) {
            multiplyGathered(*slice, values, indexes, base, window);
        } else if (slice->kind == SliceKind::Uneven) {
            multiplyUneven(*slice, values, indexes, base, window);
        } else {
            multiplyShared(*slice, values, indexes, base, window);
        }
    }
}

// Moves 8 to 12 bytes a value, and 20 a row.
double product(const SlicedPart<double>& a, const double* x, double* y) {
    const Tag<double> t;
    auto dot = hn::Zero(t);
    double rest = 0;
    for (std::size_t first = a.rows.begin; first < a.rows.end; first += kWindowRows) {
        const std::size_t end = std::min(first + kWindowRows, a.rows.end);
        multiplyWindow(a, first, end - first, x, y + first);
        std::size_t i = first;
        for (; i + hn::Lanes(t) <= end; i += hn::Lanes(t)) {
            dot = hn::MulAdd(hn::LoadU(t, x + i), hn::LoadU(t, y + i), dot);
        }
        for (; i < end; ++i) {
            rest += x[i] * y[i];
        }
    }
    return hn::GetLane(hn::SumOfLanes(t, dot)) + rest;
}

void cyclePass(const SlicedPart<float>& a, const multigrid::CyclePass& given) {
    const multigrid::CyclePass pass = given;
    HWY_ALIGN float window[kWindowRows];
    for (std::size_t first = a.rows.begin; first < a.rows.end; first += kWindowRows) {
        const std::size_t count = std::min(kWindowRows, a.rows.end - first);
        multiplyWindow(a, first, count, pass.product.values, window);
        for (std::size_t i = 0; i < count; ++i) {
            pass.out[first + i] = pass.result(window[i], static_cast<std::ptrdiff_t>(first + i));
        }
    }
}

} // namespace
} // namespace solverscope::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace solverscope::cpu {

HWY_EXPORT(product);
HWY_EXPORT(cyclePass);

double slicedProduct(const SlicedPart<double>& a, const double* x, double* y) {
    return HWY_DYNAMIC_DISPATCH(product)(a, x, y);
}

void slicedPass(const SlicedPart<float>& a, const multigrid::CyclePass& pass) {
    HWY_DYNAMIC_DISPATCH(cyclePass)(a, pass);
}

} // namespace solverscope::cpu
#endif
