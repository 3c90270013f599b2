// A solve of any size in one launch: the phases over global memory, with a barrier of the whole
// grid after each.

#include "solvers/cuda/kernels/phases.cuh"
#include "solvers/cuda/multigrid/passes.cuh"
#include "solvers/cuda/persistent/grid_totals.cuh"
#include "solvers/cuda/persistent/held_vectors.cuh"
#include "solvers/cuda/persistent/recorder.cuh"

#include <cooperative_groups.h>

#include <type_traits>

namespace solverscope::cuda {
namespace {

/// The registers here allow more than kStepsAtOnce, and the longest of 32 rows often has 9 or 10
/// entries on a mesh of triangles.
constexpr int kStreamingSteps = 10;

__device__ void gridBarrier() {
    cooperative_groups::this_grid().sync();
}

/// `Triangle` says that the job has one. It then gets the shared memory, and otherwise the vectors
/// do.
template <bool Triangle>
struct GridDriver : Recorder {
    const PersistentShape& shape;
    BlockExchange exchange;

    /// It follows the sums of a tile.
    __device__ double2* heldMemory() const {
        extern __shared__ double2 dynamicMemory[];
        return dynamicMemory + (Triangle ? 0 : job.tiled.sharedBytes() / sizeof(double2));
    }

    __device__ HeldUnits heldUnits() const { return {heldMemory(), shape.heldUnits}; }
    __device__ HeldVectors heldVectors() const {
        return {job, heldMemory(), Triangle ? 0 : shape.heldElements};
    }

    template <class T>
    __device__ T totalsOf(T share) {
        return gridTotals(exchange, job.exchange.totals, WarpSums{shape.tensorCores}, share);
    }

    /// p·q is known after the first stage of a triangle's product. The second can then wait for the
    /// step, which saves a barrier. The explicit form has no step.
    __device__ bool stepSumsRows() const { return Triangle && !job.limits.explicitForm; }

    __device__ StepPhase::Sums step(const Coefficients& c) const {
        if (!stepSumsRows()) {
            return heldVectors().step(c);
        }
        StepPhase::Sums sums = StepPhase::run<1>(job, c, job.a.n + 32);
        triangleProduct(job.triangle, [&](Index i, double q) {
            job.r[i] = StepPhase::update(c, q, job.r[i], job.d != nullptr ? job.d[i] : 1, sums);
        });
        return sums;
    }

    /// For a ResidualPhase or a CurvaturePhase.
    template <class Phase>
    __device__ typename Phase::Sums multiply(const Coefficients& c) {
        constexpr bool kResidual = std::is_same_v<Phase, ResidualPhase>;
        const double* x = kResidual ? job.x : job.p;
        if constexpr (Triangle) {
            if (job.readsTriangle(kResidual)) {
                const double curvature = multiplyUnits(job.triangle, job.a.values, x, heldUnits());
                if (!kResidual && stepSumsRows()) {
                    return totalsOf(typename Phase::Sums{{curvature}});
                }
                gridBarrier();
            }
        } else if (job.hasTiles()) {
            const double curvature = multiplyTiles(job, kResidual);
            if (!kResidual) {
                return totalsOf(typename Phase::Sums{{curvature}});
            }
            gridBarrier();
        } else if (job.sliced.chunks > 0) {
            multiplyChunks(job.sliced, Warps::ofGrid(), x);
            gridBarrier();
        }
        return totalsOf(Phase::template run<kStreamingSteps>(job, c));
    }

    template <class Phase>
    __device__ typename Phase::Sums run(const Coefficients& c) {
        if constexpr (std::is_same_v<Phase, ResidualPhase> ||
                      std::is_same_v<Phase, CurvaturePhase>) {
            return multiply<Phase>(c);
        } else if constexpr (std::is_same_v<Phase, StepPhase>) {
            return totalsOf(step(c));
        } else {
            const auto share = Phase::run(job, c);
            if constexpr (std::is_same_v<Phase, RestartPhase>) {
                heldVectors().load();
            }
            return totalsOf(share);
        }
    }

    __device__ void resume() const { heldVectors().load(); }

    __device__ void advance(const Coefficients& c) {
        if constexpr (Triangle) {
            AdvancePhase::run<1>(job, c);
        } else {
            heldVectors().advance(c);
        }
        gridBarrier();
    }
};

__device__ void runCycle(const CycleView& cycle) {
    const DevicePass* passes = cycle.passes;
    for (const bool down : {true, false}) {
        runPasses(passes + (down ? 0 : cycle.smallEnd),
                  passes + (down ? cycle.smallBegin : cycle.count), Warps::ofGrid(), gridBarrier);
        if (down) {
            if (blockIdx.x == 0) {
                runSmallLevels(cycle);
            }
            gridBarrier();
        }
    }
}

struct CycleDriver : GridDriver<false> {
    __device__ static bool hasCycle() { return true; }

    __device__ double cycle(const Coefficients& c) {
        CycleInputPhase::run(job, c);
        gridBarrier();
        runCycle(job.cycle);
        return run<CycleOutputPhase>(c).v[0];
    }
};

template <class Driver>
__global__ void __launch_bounds__(kStreamingThreads, 1)
    streamingSolve(const __grid_constant__ Job job, const __grid_constant__ PersistentShape shape) {
    constexpr bool kTriangle = std::is_same_v<Driver, GridDriver<true>>;
    // These let the compiler leave out the other forms.
    __builtin_assume(kTriangle == (job.triangle.n > 0) && !job.productGiven);
    __builtin_assume(!kTriangle || job.a.format == Format::Dense);
    const bool hasCycle = job.hasCycle();
    __builtin_assume(hasCycle == CanCycle<Driver>);
    __builtin_assume(!(kTriangle || hasCycle) || job.tiled.tiles == 0);
    PhaseOperations<Driver> ops{Driver{GridDriver<kTriangle>{{job}, shape, {*job.exchange.round}}}};
    if constexpr (kTriangle) {
        ops.heldUnits().fill(job.triangle, job.a.values);
    }
    const Policy policy = runLaunch(ops);
    if (policy.next == Next::Iterate) {
        ops.heldVectors().store();
    }
    ops.report(policy);
    // The next solve continues from this tag, so the slots never need clearing.
    if (Recorder::leads()) {
        *job.exchange.round = ops.exchange.round;
    }
}

} // namespace

const void* streamingKernel(const Job& job) {
    return reinterpret_cast<const void*>(job.hasCycle()       ? &streamingSolve<CycleDriver>
                                         : job.triangle.n > 0 ? &streamingSolve<GridDriver<true>>
                                                              : &streamingSolve<GridDriver<false>>);
}

} // namespace solverscope::cuda
