#pragma once

// The vector work of the CG loop over global memory; cg_loop.hpp gives the formulas. `run` is
// called by the whole grid and gives the calling thread's share of the phase's totals. The modes
// differ only in who adds those up and who decides what comes next.

#include "solvers/cuda/kernels/compensated_residual.cuh"
#include "solvers/cuda/kernels/product.cuh"

namespace solverscope::cuda {

__device__ inline double preconditioned(const Job& job, Index i, double r) {
    return job.d != nullptr ? job.d[i] * r : r;
}

struct StartPhase {
    using Sums = Totals<3>;

    __device__ static Sums run(const Job& job, const Coefficients&) {
        Sums sums;
        forEachElement(job.a.n, [&](Index i) {
            job.x[i] = job.x0 != nullptr ? job.x0[i] : 0;
            addSquare(sums, job.b[i]);
        });
        return sums;
    }
};

struct ResidualPhase {
    using Sums = Totals<3, 2>;

    template <int Steps = kStepsAtOnce>
    __device__ static Sums run(const Job& job, const Coefficients&) {
        Sums sums;
        forEachRowProduct<Steps>(job, true, [&](Index i, double product) {
            const double r = job.b[i] - product;
            job.r[i] = r;
            addSquare(sums, r);
        });
        forEachElement(job.a.n, [&](Index i) {
            sums.v[3] = fmax(sums.v[3], fabs(job.x[i]));
            sums.v[4] = job.largestDiagonal != 0 ? job.largestDiagonal
                                                 : fmax(sums.v[4], fabs(diagonalEntry(job.a, i)));
        });
        return sums;
    }

    __host__ __device__ static double largestTerm(const Sums& sums) {
        return sums.v[3] * sums.v[4];
    }
};

struct ConfirmPhase {
    using Sums = Totals<3>;

    __device__ static Sums run(const Job& job, const Coefficients&) {
        Sums sums;
        forEachCompensatedResidual(job, [&](Index i, double r) {
            job.r[i] = r;
            addSquare(sums, r);
        });
        return sums;
    }
};

struct ConjugationPhase {
    using Sums = Totals<1>;

    __device__ static Sums run(const Job& job, const Coefficients& c) {
        Sums sums;
        forEachElement(job.a.n,
                       [&](Index i) { sums.v[0] = fma(c.scale * job.r[i], job.q[i], sums.v[0]); });
        return sums;
    }
};

struct RestartPhase {
    using Sums = Totals<1>;

    __device__ static Sums run(const Job& job, const Coefficients& c) {
        Sums sums;
        forEachElement(job.a.n, [&](Index i) {
            const double r = c.scale * job.r[i];
            const double z = preconditioned(job, i, r);
            const double p = c.beta == 0 ? z : fma(c.beta, job.p[i], z);
            job.r[i] = r;
            job.p[i] = p;
            sums.v[0] = fma(r, p, sums.v[0]);
        });
        return sums;
    }
};

/// Moves the matrix and 16n bytes.
struct CurvaturePhase {
    using Sums = Totals<1>;

    template <int Steps = kStepsAtOnce>
    __device__ static Sums run(const Job& job, const Coefficients&) {
        Sums sums;
        forEachRowProduct<Steps>(job, false, [&](Index i, double q) {
            sums.v[0] = fma(job.p[i], q, sums.v[0]);
            job.q[i] = q;
        });
        return sums;
    }
};

/// Moves 24n bytes, or 32n with Jacobi.
struct StepPhase {
    using Sums = Totals<2>;

    __device__ static double update(const Coefficients& c, double q, double r, double d,
                                    Sums& sums) {
        r = fma(-c.alpha, q, r);
        sums.v[0] = fma(r, r, sums.v[0]);
        sums.v[1] = fma(r, d * r, sums.v[1]);
        return r;
    }

    /// It leaves the elements before `first` to the caller, apart from checking the step.
    template <int AtOnce = 4>
    __device__ static Sums run(const Job& job, const Coefficients& c, Index first = 0) {
        Sums sums;
        // Backwards: the end of q was written last, so it is still in L2, and so will be the start
        // of r for the next pass.
        const Index last = (job.a.n - 1) | 31;
        const auto load = [&](Index k) {
            const Index i = last - k;
            return i < job.a.n ? double3{job.q[i], job.r[i], job.d != nullptr ? job.d[i] : 1}
                               : double3{};
        };
        streamElements<AtOnce>(max(last + 1 - first, 0), load, [&](Index k, const double3& loaded) {
            if (last - k < job.a.n) {
                job.r[last - k] = update(c, loaded.x, loaded.y, loaded.z, sums);
            }
        });
        if (c.checkStep) {
            forEachElement(job.a.n, [&](Index i) {
                sums.v[0] = isFinite(fma(c.stepLength, job.p[i], job.x[i])) ? sums.v[0] : nan("");
            });
        }
        return sums;
    }
};

/// Moves 40n bytes, or 48n with Jacobi. It has no totals.
struct AdvancePhase {
    __device__ static void update(const Job& job, const Coefficients& c, Index i, double p,
                                  double x, double z) {
        job.x[i] = fma(c.stepLength, p, x);
        if (c.newDirection) {
            job.p[i] = fma(c.beta, p, z);
        }
    }

    /// It leaves the elements before `first` to the caller.
    template <int AtOnce = 2>
    __device__ static void run(const Job& job, const Coefficients& c, Index first = 0) {
        const auto advanceWith = [&](auto z) {
            const auto load = [&](Index k) {
                return double3{job.p[first + k], job.x[first + k],
                               c.newDirection ? z(first + k) : 0};
            };
            streamElements<AtOnce>(max(job.a.n - first, 0), load,
                                   [&](Index k, const double3& loaded) {
                                       update(job, c, first + k, loaded.x, loaded.y, loaded.z);
                                   });
        };
        if (job.hasCycle()) {
            const double unscale = 1 / c.cycleScale;
            advanceWith([&](Index i) { return job.cycle.scale[i] * (unscale * job.cycle.x[i]); });
        } else {
            advanceWith([&](Index i) { return preconditioned(job, i, job.r[i]); });
        }
    }
};

/// Before the passes of a multigrid cycle. It has no totals.
struct CycleInputPhase {
    __device__ static void run(const Job& job, const Coefficients& c) {
        streamElements<4>(
            job.a.n, [&](Index i) { return double2{job.cycle.scale[i], job.r[i]}; },
            [&](Index i, const double2& loaded) {
                job.cycle.b[i] = static_cast<float>(c.cycleScale * (loaded.x * loaded.y));
            });
    }
};

/// After them: r·z.
struct CycleOutputPhase {
    using Sums = Totals<1>;

    __device__ static Sums run(const Job& job, const Coefficients& c) {
        Sums sums;
        streamElements<4>(
            job.a.n, [&](Index i) { return float2{job.cycle.b[i], job.cycle.x[i]}; },
            [&](Index, const float2& loaded) {
                sums.v[0] += static_cast<double>(loaded.x) * loaded.y;
            });
        sums.v[0] = sums.v[0] / c.cycleScale / c.cycleScale;
        return sums;
    }
};

/// The operations that runCg asks for, from a driver that can `run<Phase>(coefficients)` to its
/// totals and `advance(coefficients)`.
template <class Driver>
struct PhaseOperations : Driver {
    double lastLargestTerm = 0;

    SOLVERSCOPE_EITHER_SIDE
    SOLVERSCOPE_PORTABLE double start() { return normOf(this->template run<StartPhase>({})); }

    SOLVERSCOPE_EITHER_SIDE
    SOLVERSCOPE_PORTABLE double trueResidual() {
        const auto sums = this->template run<ResidualPhase>({});
        lastLargestTerm = ResidualPhase::largestTerm(sums);
        return normOf(sums);
    }

    SOLVERSCOPE_PORTABLE double largestTerm() const { return lastLargestTerm; }

    SOLVERSCOPE_EITHER_SIDE
    SOLVERSCOPE_PORTABLE double compensatedResidual() {
        return normOf(this->template run<ConfirmPhase>({}));
    }

    SOLVERSCOPE_EITHER_SIDE
    SOLVERSCOPE_PORTABLE double residualDotProduct(const Coefficients& c) {
        return this->template run<ConjugationPhase>(c).v[0];
    }

    SOLVERSCOPE_EITHER_SIDE
    SOLVERSCOPE_PORTABLE double restart(const Coefficients& c) {
        return this->template run<RestartPhase>(c).v[0];
    }

    SOLVERSCOPE_EITHER_SIDE
    SOLVERSCOPE_PORTABLE double curvature() { return this->template run<CurvaturePhase>({}).v[0]; }

    SOLVERSCOPE_EITHER_SIDE
    SOLVERSCOPE_PORTABLE StepSums step(const Coefficients& c) {
        const auto sums = this->template run<StepPhase>(c);
        return {sums.v[0], sums.v[1]};
    }
};

} // namespace solverscope::cuda
