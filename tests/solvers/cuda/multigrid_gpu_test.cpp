#include "solverscope/cpu.hpp"
#include "tests/solvers/cuda/device_problem.hpp"
#include "tests/support/mesh_systems.hpp"

#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

namespace solverscope::test {
namespace {

constexpr Options kWithMultigrid{.preconditioner = Preconditioner::Amg};

/// These reach every kernel of multigrid, and so are the ones for compute-sanitizer.
class EveryMultigridKernel : public testing::TestWithParam<Mode> {};

TEST_P(EveryMultigridKernel, BuildsTheLevelsOfTheCpuAndTakesItsIterations) {
    SKIP_WITHOUT_GPU();
    for (const Problem& problem :
         {diffusionSystem({.side = 150, .hub = true}),
          diffusionSystem({.side = 40, .weakDirection = 0.01}), trussSystem(16, 9)}) {
        SCOPED_TRACE(problem.a.n);
        std::vector<double> x(problem.b.size());
        cpu::Prepared onCpu(problem.a.view(), kWithMultigrid);
        const int iterations = onCpu.solve({problem.b, x}).iterations;
        const auto expected = onCpu.hierarchy().levels;
        const Solution found = solveOnGpu(problem, kWithMultigrid, Scope::Prepared, {GetParam()});
        EXPECT_NEAR(found.result.iterations, iterations, 1);
        EXPECT_LT(relativeError(found.x, x), 1e-6);
        ASSERT_EQ(found.hierarchy.levels.size(), expected.size());
        for (std::size_t level = 0; level < expected.size(); ++level) {
            EXPECT_EQ(found.hierarchy.levels[level].unknowns, expected[level].unknowns);
            EXPECT_EQ(found.hierarchy.levels[level].entries, expected[level].entries);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Cuda, EveryMultigridKernel, testing::ValuesIn(allValues<Mode>()),
                         [](const auto& mode) { return nameOf(mode.param); });

TEST(CudaMultigrid, TakesAStreamBoundedLaunchesAndOneMatrixAfterAnother) {
    SKIP_WITHOUT_GPU();
    const Problem problem = diffusionSystem({100});
    const Solution whole = solveOnGpu(problem, kWithMultigrid, Scope::Api, {Mode::Persistent});
    EXPECT_TRUE(solveOnGpu(problem, kWithMultigrid, Scope::Api,
                           {.mode = Mode::Persistent, .iterationsPerLaunch = 3})
                    .x == whole.x);

    cudaStream_t stream = nullptr;
    ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    cuda::Session session(problem.a.n, {.mode = Mode::Graph, .stream = stream});
    for (const double weakDirection : {1.0, 0.001, 1.0}) {
        const DeviceProblem device(diffusionSystem({100, weakDirection}));
        const Result result = session.solve(device.a, device.buffers(), kWithMultigrid);
        EXPECT_EQ(result.status, Status::Converged);
        EXPECT_LE(result.iterations, 35);
    }
    cudaStreamDestroy(stream);
}

} // namespace
} // namespace solverscope::test
