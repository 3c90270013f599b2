#pragma once

#include "solvers/cuda/kernels/phases.cuh"

namespace solverscope::cuda {

/// The first elements of r and of the inverse diagonal, kept in shared memory between the restarts
/// of a streamed solve. A thread holds the elements that forEachElement gives it, so nothing here
/// needs a barrier. Each saves 40 bytes of traffic an iteration.
struct HeldVectors {
    static constexpr int kAtOnce = 8;

    const Job& job;
    double2* memory; ///< r and d.
    int perThread;

    [[nodiscard]] __device__ Index count() const {
        return perThread * static_cast<Index>(gridDim.x * blockDim.x);
    }

    /// Calls `apply(i, held, load(i))` for this thread's elements, with their loads in flight
    /// together.
    template <class Load, class Apply>
    __device__ void forEach(Load load, Apply apply) const {
        double2* held = memory + threadIdx.x;
        streamElements<kAtOnce>(min(count(), job.a.n), load, [&](Index i, const auto& loaded) {
            apply(i, *held, loaded);
            held += blockDim.x;
        });
    }

    __device__ void load() const {
        forEach([&](Index i) { return double2{job.r[i], job.d != nullptr ? job.d[i] : 1}; },
                [](Index, double2& held, const double2& loaded) { held = loaded; });
    }

    __device__ void store() const {
        forEach([](Index) { return 0; },
                [&](Index i, const double2& held, int) { job.r[i] = held.x; });
    }

    __device__ StepPhase::Sums step(const Coefficients& c) const {
        StepPhase::Sums sums = StepPhase::run<6>(job, c, count());
        forEach([&](Index i) { return job.q[i]; },
                [&](Index, double2& held, double q) {
                    held.x = StepPhase::update(c, q, held.x, held.y, sums);
                });
        return sums;
    }

    __device__ void advance(const Coefficients& c) const {
        // These come first, while L2 still has the r and d that the step read last.
        AdvancePhase::run<4>(job, c, count());
        forEach([&](Index i) { return double2{job.p[i], job.x[i]}; },
                [&](Index i, const double2& held, const double2& loaded) {
                    AdvancePhase::update(job, c, i, loaded.x, loaded.y, held.y * held.x);
                });
    }
};

} // namespace solverscope::cuda
