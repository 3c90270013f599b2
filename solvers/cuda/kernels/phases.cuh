#pragma once

// The vector work of the CG loop over global memory; cg_loop.hpp gives the formulas. `run` is
// called by the whole grid and gives the calling thread's share of the phase's totals. The modes
// differ only in who adds those up and who decides what comes next.

#include "solvers/core/rows.hpp"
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

    __device__ static Sums run(const Job& job, const Coefficients&) {
        Sums sums;
        forEachRowProduct(job, job.x, job.r, [&](Index i, double product) {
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
        forEachElement(job.a.n, [&](Index i) {
            const double r =
                compensatedRowResidual(job.a, i, job.b[i], [&](Index j) { return job.x[j]; });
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

    __device__ static Sums run(const Job& job, const Coefficients&) {
        Sums sums;
        forEachRowProduct(job, job.p, job.q, [&](Index i, double q) {
            sums.v[0] = fma(job.p[i], q, sums.v[0]);
            job.q[i] = q;
        });
        return sums;
    }
};

/// Moves 24n bytes, or 32n with Jacobi.
struct StepPhase {
    using Sums = Totals<2>;

    __device__ static Sums run(const Job& job, const Coefficients& c) {
        Sums sums;
        // Backwards: the end of q was written last, so it is still in L2, and so will be the start
        // of r for the next pass.
        const Index last = (job.a.n - 1) | 31;
        const auto load = [&](Index k) {
            const Index i = last - k;
            return i < job.a.n ? double3{job.q[i], job.r[i], job.d != nullptr ? job.d[i] : 1}
                               : double3{};
        };
        streamElements<4>(last + 1, load, [&](Index k, const double3& loaded) {
            if (last - k < job.a.n) {
                const double r = fma(-c.alpha, loaded.x, loaded.y);
                sums.v[0] = fma(r, r, sums.v[0]);
                sums.v[1] = fma(r, loaded.z * r, sums.v[1]);
                job.r[last - k] = r;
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
    __device__ static void run(const Job& job, const Coefficients& c) {
        const auto load = [&](Index i) {
            return double3{job.p[i], job.x[i],
                           c.newDirection ? preconditioned(job, i, job.r[i]) : 0};
        };
        streamElements<2>(job.a.n, load, [&](Index i, const double3& loaded) {
            job.x[i] = fma(c.stepLength, loaded.x, loaded.y);
            if (c.newDirection) {
                job.p[i] = fma(c.beta, loaded.x, loaded.z);
            }
        });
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
