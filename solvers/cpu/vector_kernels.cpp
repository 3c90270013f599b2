#include "solvers/cpu/kernels.hpp"
#include "solverscope/cpu.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/cpu/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace solverscope::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::ScalableTag<double>;
using Single = hn::CappedTag<double, 1>;

/// Calls `body(tag, i)` for whole vectors, then for single elements.
template <class Body>
HWY_INLINE void forEachVector(std::size_t n, Body body) {
    const std::size_t lanes = hn::Lanes(Wide());
    std::size_t i = 0;
    for (; i + lanes <= n; i += lanes) {
        body(Wide(), i);
    }
    for (; i < n; ++i) {
        body(Single(), i);
    }
}

/// Like forEachVector, with `body(tag, i, first, second)` adding to two sums. Four sets of
/// accumulators hide the latency of the additions.
template <class Body>
HWY_INLINE StepSums sumOverVectors(std::size_t n, Body body) {
    const Wide wide;
    const std::size_t lanes = hn::Lanes(wide);
    auto a0 = hn::Zero(wide), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
    std::size_t i = 0;
    for (; i + 4 * lanes <= n; i += 4 * lanes) {
        body(wide, i, a0, b0);
        body(wide, i + lanes, a1, b1);
        body(wide, i + 2 * lanes, a2, b2);
        body(wide, i + 3 * lanes, a3, b3);
    }
    for (; i + lanes <= n; i += lanes) {
        body(wide, i, a0, b0);
    }
    auto aRest = hn::Zero(Single()), bRest = aRest;
    for (; i < n; ++i) {
        body(Single(), i, aRest, bRest);
    }
    return {hn::GetLane(hn::SumOfLanes(wide, hn::Add(hn::Add(a0, a1), hn::Add(a2, a3)))) +
                hn::GetLane(aRest),
            hn::GetLane(hn::SumOfLanes(wide, hn::Add(hn::Add(b0, b1), hn::Add(b2, b3)))) +
                hn::GetLane(bRest)};
}

double dot(std::size_t n, const double* a, const double* b) {
    return sumOverVectors(n,
                          [=](auto t, std::size_t i, auto& sum, auto&) HWY_ATTR {
                              sum = hn::MulAdd(hn::LoadU(t, a + i), hn::LoadU(t, b + i), sum);
                          })
        .rr;
}

void axpy(std::size_t n, double alpha, const double* x, double* y) {
    forEachVector(n, [=](auto t, std::size_t i) HWY_ATTR {
        hn::StoreU(hn::MulAdd(hn::Set(t, alpha), hn::LoadU(t, x + i), hn::LoadU(t, y + i)), t,
                   y + i);
    });
}

void xpby(std::size_t n, const double* x, double beta, double* y) {
    forEachVector(n, [=](auto t, std::size_t i) HWY_ATTR {
        hn::StoreU(hn::MulAdd(hn::Set(t, beta), hn::LoadU(t, y + i), hn::LoadU(t, x + i)), t,
                   y + i);
    });
}

void scale(std::size_t n, double alpha, double* y) {
    forEachVector(n, [=](auto t, std::size_t i) HWY_ATTR {
        hn::StoreU(hn::Mul(hn::Set(t, alpha), hn::LoadU(t, y + i)), t, y + i);
    });
}

void precondition(std::size_t n, const double* d, const double* r, double* z) {
    forEachVector(n, [=](auto t, std::size_t i) HWY_ATTR {
        hn::StoreU(hn::Mul(hn::LoadU(t, d + i), hn::LoadU(t, r + i)), t, z + i);
    });
}

// Moves 24n bytes, or 32n with Jacobi.
template <bool Jacobi>
StepSums stepPass(std::size_t n, double alpha, const double* q, const double* d, double* r) {
    const StepSums sums =
        sumOverVectors(n, [=](auto t, std::size_t i, auto& rr, [[maybe_unused]] auto& rz) HWY_ATTR {
            const auto ri =
                hn::NegMulAdd(hn::Set(t, alpha), hn::LoadU(t, q + i), hn::LoadU(t, r + i));
            hn::StoreU(ri, t, r + i);
            rr = hn::MulAdd(ri, ri, rr);
            if constexpr (Jacobi) {
                rz = hn::MulAdd(ri, hn::Mul(hn::LoadU(t, d + i), ri), rz);
            }
        });
    return {sums.rr, Jacobi ? sums.rz : sums.rr};
}

StepSums fusedStep(std::size_t n, double alpha, const double* q, const double* d, double* r) {
    return d != nullptr ? stepPass<true>(n, alpha, q, d, r) : stepPass<false>(n, alpha, q, d, r);
}

// Moves 40n bytes, or 48n with Jacobi.
void fusedAdvance(std::size_t n, const Coefficients& c, const double* d, const double* r, double* p,
                  double* x) {
    forEachVector(n, [=, stepLength = c.stepLength, beta = c.beta](auto t, std::size_t i) HWY_ATTR {
        const auto pi = hn::LoadU(t, p + i);
        const auto ri = hn::LoadU(t, r + i);
        const auto zi = d != nullptr ? hn::Mul(hn::LoadU(t, d + i), ri) : ri;
        hn::StoreU(hn::MulAdd(hn::Set(t, stepLength), pi, hn::LoadU(t, x + i)), t, x + i);
        hn::StoreU(hn::MulAdd(hn::Set(t, beta), pi, zi), t, p + i);
    });
}

const VectorKernels* vectorTable() {
    static constexpr VectorKernels kTable{dot,          axpy,      xpby,        scale,
                                          precondition, fusedStep, fusedAdvance};
    return &kTable;
}

const char* targetName() {
    return hwy::TargetName(HWY_TARGET);
}

} // namespace
} // namespace solverscope::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace solverscope::cpu {

HWY_EXPORT(vectorTable);
HWY_EXPORT(targetName);

const VectorKernels& simdVectorKernels() {
    return *HWY_DYNAMIC_DISPATCH(vectorTable)();
}

std::string simdTarget() {
    return HWY_DYNAMIC_DISPATCH(targetName)();
}

} // namespace solverscope::cpu
#endif
