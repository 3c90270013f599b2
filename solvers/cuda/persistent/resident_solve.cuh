#pragma once

// A whole solve with the vectors in registers. A Layout holds the matrix, and says which elements
// a thread has and how they meet:
//
//   kElements                    how many each thread has
//   row(s)                       the row of element s, or -1 for padding, which stays zero
//   storesVectors()              whether this block's copy of a vector is the one to store
//   reduce(totals)               totals over all rows, in every thread
//   reduceAndShare(totals, v)    the same, while v travels to the blocks that multiply by it
//   share(v)                     the same without totals
//   setOperand(v)                the shared v is what multiply() takes next
//   updateOperand(beta, p)       the operand becomes the shared v + β·operand, which is p
//   multiply(operand, out)
//   compensate(x, r)             r = b − A·x in twice the precision
//   exchange                     its BlockExchange

#include "solvers/core/rows.hpp"
#include "solvers/cuda/persistent/block_exchange.cuh"
#include "solvers/cuda/persistent/recorder.cuh"

namespace solverscope::cuda {

/// The operations that runCg asks for; cg_loop.hpp gives their formulas.
template <class Layout>
struct ResidentOperations : Recorder {
    static constexpr int kElements = Layout::kElements;

    Layout& layout;
    double x[kElements], r[kElements], p[kElements], q[kElements], d[kElements];

    template <class Body>
    __device__ static void forEach(Body body) {
#pragma unroll
        for (int s = 0; s < kElements; ++s) {
            body(s);
        }
    }

    __device__ double load(const double* vector, int s, double otherwise) const {
        return vector != nullptr && layout.row(s) >= 0 ? vector[layout.row(s)] : otherwise;
    }

    __device__ double start() {
        Totals<3> sums;
        forEach([&](int s) {
            x[s] = load(job.x0, s, 0);
            d[s] = load(job.d, s, 1);
            addSquare(sums, load(job.b, s, 0));
        });
        return normOf(layout.reduce(sums));
    }

    __device__ void resume() {
        forEach([&](int s) {
            x[s] = load(job.x, s, 0);
            r[s] = load(job.r, s, 0);
            p[s] = load(job.p, s, 0);
            q[s] = load(job.q, s, 0);
            d[s] = load(job.d, s, 1);
        });
        layout.share(p);
        layout.setOperand(p);
    }

    __device__ void store(double* vector, const double (&elements)[kElements]) const {
        forEach([&](int s) {
            if (layout.storesVectors() && layout.row(s) >= 0) {
                vector[layout.row(s)] = elements[s];
            }
        });
    }

    __device__ double residualNorm() {
        Totals<3> sums;
        forEach([&](int s) { addSquare(sums, r[s]); });
        return normOf(layout.reduce(sums));
    }

    __device__ double trueResidual() {
        layout.share(x);
        layout.setOperand(x);
        layout.multiply(x, r);
        forEach([&](int s) { r[s] = load(job.b, s, 0) - r[s]; });
        return residualNorm();
    }

    __device__ double largestTerm() {
        Totals<0, 2> largest{{0, job.largestDiagonal}};
        forEach([&](int s) {
            largest.v[0] = fmax(largest.v[0], fabs(x[s]));
            if (job.largestDiagonal == 0 && layout.row(s) >= 0) {
                largest.v[1] = fmax(largest.v[1], fabs(diagonalEntry(job.a, layout.row(s))));
            }
        });
        largest = layout.reduce(largest);
        return largest.v[0] * largest.v[1];
    }

    __device__ double compensatedResidual() {
        layout.compensate(x, r);
        return residualNorm();
    }

    __device__ double residualDotProduct(const Coefficients& c) {
        Totals<1> sums;
        forEach([&](int s) { sums.v[0] = fma(c.scale * r[s], q[s], sums.v[0]); });
        return layout.reduce(sums).v[0];
    }

    __device__ double restart(const Coefficients& c) {
        Totals<1> sums;
        forEach([&](int s) {
            r[s] *= c.scale;
            p[s] = c.beta == 0 ? d[s] * r[s] : fma(c.beta, p[s], d[s] * r[s]);
            sums.v[0] = fma(r[s], p[s], sums.v[0]);
        });
        sums = layout.reduceAndShare(sums, p);
        layout.setOperand(p);
        return sums.v[0];
    }

    __device__ double curvature() {
        layout.multiply(p, q);
        Totals<1> sums;
        forEach([&](int s) { sums.v[0] = fma(p[s], q[s], sums.v[0]); });
        return layout.reduce(sums).v[0];
    }

    __device__ StepSums step(const Coefficients& c) {
        Totals<2> sums;
        double z[kElements];
        forEach([&](int s) {
            r[s] = fma(-c.alpha, q[s], r[s]);
            z[s] = d[s] * r[s];
            sums.v[0] = fma(r[s], r[s], sums.v[0]);
            sums.v[1] = fma(r[s], z[s], sums.v[1]);
        });
        if (c.checkStep) [[unlikely]] {
            forEach([&](int s) {
                sums.v[0] = isFinite(fma(c.stepLength, p[s], x[s])) ? sums.v[0] : nan("");
            });
        }
        sums = layout.reduceAndShare(sums, z);
        return {sums.v[0], sums.v[1]};
    }

    __device__ void advance(const Coefficients& c) {
        forEach([&](int s) { x[s] = fma(c.stepLength, p[s], x[s]); });
        if (c.newDirection) {
            forEach([&](int s) { p[s] = fma(c.beta, p[s], d[s] * r[s]); });
            layout.updateOperand(c.beta, p);
        }
    }
};

template <class Layout>
__device__ void solveResident(const Job& job, Layout& layout) {
    ResidentOperations<Layout> ops{{job}, layout};
    const Policy policy = runLaunch(ops);
    ops.store(job.x, ops.x);
    if (policy.next != Next::Stop) {
        ops.store(job.r, ops.r);
        ops.store(job.p, ops.p);
        ops.store(job.q, ops.q);
    }
    ops.report(policy);
    // The next solve continues from this tag, so the slots never need clearing.
    if (Recorder::leads()) {
        *job.exchange.round = layout.exchange.round;
    }
}

} // namespace solverscope::cuda
