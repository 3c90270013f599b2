// Systems on either side of every size at which another kernel or layout takes over.

#include "solvers/cuda/persistent/persistent_plan.hpp"
#include "solverscope/cpu.hpp"
#include "tests/solvers/core/policy_suite.hpp"
#include "tests/solvers/cuda/device_problem.hpp"

#include <gmock/gmock.h>

#include <set>

namespace solverscope::test {
namespace {

/// Rows of exactly `length` entries, which is odd, at the same distances around a ring.
Problem ringSystem(Index n, Index length, double dominance = 1) {
    Problem problem{{.format = Format::Csr, .n = n, .rowStarts = {0}}};
    for (Index i = 0; i < n; ++i) {
        std::set<Index> columns{i};
        for (Index k = 1; k <= length / 2; ++k) {
            const Index distance = k * (n / length) % n;
            columns.insert({(i + distance) % n, (i + n - distance) % n});
        }
        for (const Index j : columns) {
            problem.a.columns.push_back(j);
            problem.a.values.push_back(i == j ? dominance * (length + i % 7) : std::sin(i + j));
        }
        problem.a.rowStarts.push_back(static_cast<Index>(problem.a.values.size()));
        problem.b.push_back(std::cos(i));
    }
    return problem;
}

void expectAgreesWithCpu(const Problem& problem, Scope scope, const cuda::Settings& settings) {
    const Options options{.preconditioner = static_cast<Preconditioner>(problem.a.n % 2),
                          .residualRefresh = 7};
    std::vector<double> x(problem.b.size());
    const Result expected = cpu::solve(problem.a.view(), {problem.b, x}, options);
    const Solution found = solveOnGpu(problem, options, scope, settings);
    EXPECT_EQ(found.result.status, Status::Converged);
    EXPECT_NEAR(found.result.iterations, expected.iterations, 1);
    EXPECT_LT(relativeError(found.x, x), 1e-6);
}

/// Row length 0 stands for a dense matrix.
class Dispatch : public testing::TestWithParam<std::tuple<bool, Index>> {};

TEST_P(Dispatch, PersistentAgreesWithTheCpuOnBothSidesOfEveryBoundary) {
    SKIP_WITHOUT_GPU();
    const bool portable = std::get<0>(GetParam());
    const Index length = std::get<1>(GetParam());
    const Format format = length == 0 ? Format::Dense : Format::Csr;
    const cuda::DeviceFacts device = cuda::currentDeviceFacts(portable);
    const auto kernelFor = [&](Index n) {
        return cuda::residentPlan(format, n, length == 0 ? n : length, device)
            .value_or(cuda::PersistentPlan{})
            .kernel;
    };
    int boundaries = 0;
    for (Index n = length + 1; n <= cuda::kMostResidentRows * device.multiprocessors; ++n) {
        if (kernelFor(n) == kernelFor(n + 1)) {
            continue;
        }
        ++boundaries;
        for (const Index size : {n, n + 1}) {
            SCOPED_TRACE(size);
            expectAgreesWithCpu(length == 0 ? randomSystem({.n = size, .format = format})
                                            : ringSystem(size, length),
                                boundaries % 2 == 0 ? Scope::Session : Scope::Prepared,
                                {.mode = Mode::Persistent, .portable = portable});
        }
    }
    EXPECT_GT(boundaries, 0);
}

INSTANTIATE_TEST_SUITE_P(Cuda, Dispatch,
                         testing::Combine(testing::Bool(),
                                          testing::Values(0, 1, 7, 9, 15, 17, 33, 65, 129, 257)));

class CudaProducts : public testing::TestWithParam<Mode> {};

TEST_P(CudaProducts, TakeLargeAndUnevenMatrices) {
    SKIP_WITHOUT_GPU();
    // Either side of the size that is sliced, of the rows that get a warp or a block, and of those
    // that are cut into chunks; with every kind of slice; and triangles with ragged edges.
    std::vector<Problem> problems{ringSystem(19'999, 5),
                                  builtInCase("poisson3d-53"),
                                  builtInCase("dense-2049"),
                                  builtInCase("dense-3203"),
                                  builtInCase("dense-4226"),
                                  ringSystem(20'000, 5),
                                  ringSystem(150'001, 11),
                                  ringSystem(1100, 513),
                                  randomSystem({.n = 140'003, .entriesPerRow = 24, .bandwidth = 9}),
                                  randomSystem({.n = 140'000, .entriesPerRow = 12})};
    for (const Index n : {64, 65, 2048, 2049, 150'000}) {
        problems.push_back(randomSystem({.n = n, .denseRow = true}));
    }
    for (const Problem& problem : problems) {
        SCOPED_TRACE(problem.a.n);
        expectAgreesWithCpu(problem, Scope::Api, {GetParam()});
        expectAgreesWithCpu(problem, Scope::Prepared, {GetParam()});
    }
}

TEST_P(CudaProducts, JudgeALargeDenseMatrixByBothItsTriangles) {
    SKIP_WITHOUT_GPU();
    Problem problem = builtInCase("dense-2900");
    problem.a.values[2000] += 1e-3;
    for (const Scope scope : {Scope::Api, Scope::Prepared}) {
        const Solution found = solveOnGpu(problem, {Preconditioner::Jacobi}, scope, {GetParam()});
        EXPECT_EQ(found.result.status, Status::Converged);
        EXPECT_LT(relativeError(multiply(problem.a, found.x), problem.b), 1e-8);
    }
}

INSTANTIATE_TEST_SUITE_P(Cuda, CudaProducts, testing::ValuesIn(allValues<Mode>()),
                         [](const auto& mode) { return nameOf(mode.param); });

struct Shape {
    Index n;
    Index rowLength = 0; ///< Of a sparse matrix.
};

const std::vector<Shape> kShapes{
    {40},     {200},     {600},     {1100},     {2100},    {2400},      {2700},      {2901},
    {200, 7}, {250, 15}, {1000, 7}, {1500, 33}, {3000, 7}, {40'000, 7}, {70'000, 7}, {150'000, 7}};

Problem systemOf(const Shape& shape, double dominance) {
    return shape.rowLength == 0 ? builtInCase("dense-" + std::to_string(shape.n))
                                : ringSystem(shape.n, shape.rowLength, dominance);
}

std::string shapeName(const Shape& shape) {
    return (shape.rowLength == 0 ? "dense_" : "csr_") + std::to_string(shape.n);
}

/// Solves of a few iterations that reach every kernel, and so the ones for compute-sanitizer.
class EveryKernel : public testing::TestWithParam<std::tuple<Mode, Shape>> {};

TEST_P(EveryKernel, ReachesTheRoundingLevel) {
    SKIP_WITHOUT_GPU();
    const auto [mode, shape] = GetParam();
    const Problem problem = systemOf(shape, 1e4);
    const Options options{
        .preconditioner = Preconditioner::Jacobi, .rtol = 1e-14, .atol = 0, .residualRefresh = 3};
    std::vector<double> x(problem.b.size());
    ASSERT_EQ(cpu::solve(problem.a.view(), {problem.b, x}, options).status, Status::Converged);
    for (const Scope scope : {Scope::Api, Scope::Prepared}) {
        const Solution found =
            solveOnGpu(problem, options, scope, {.mode = mode, .portable = scope == Scope::Api});
        EXPECT_EQ(found.result.status, Status::Converged);
        EXPECT_LT(relativeError(found.x, x), 1e-11);
    }
}

INSTANTIATE_TEST_SUITE_P(Cuda, EveryKernel,
                         testing::Combine(testing::ValuesIn(allValues<Mode>()),
                                          testing::ValuesIn(kShapes)),
                         [](const auto& test) {
                             return nameOf(std::get<Mode>(test.param)) +
                                    ("_" + shapeName(std::get<Shape>(test.param)));
                         });

class BoundedLaunches : public testing::TestWithParam<Shape> {};

TEST_P(BoundedLaunches, GiveTheSameSolveBitForBit) {
    SKIP_WITHOUT_GPU();
    const Problem problem = systemOf(GetParam(), 1);
    for (const Options& options :
         {Options{}, Options{.preconditioner = Preconditioner::Jacobi, .residualRefresh = 3},
          Options{.algorithm = Algorithm::Explicit}, Options{.maxIterations = 6}}) {
        const Solution whole = solveOnGpu(problem, options, Scope::Api, {Mode::Persistent}, true);
        for (const auto& [scope, iterations] : {std::pair{Scope::Api, 1}, {Scope::Session, 3}}) {
            const Solution parts =
                solveOnGpu(problem, options, scope,
                           {.mode = Mode::Persistent, .iterationsPerLaunch = iterations}, true);
            EXPECT_EQ(parts.result.status, whole.result.status);
            EXPECT_EQ(parts.result.matvecs, whole.result.matvecs);
            EXPECT_EQ(parts.history.size(), whole.history.size());
            EXPECT_TRUE(parts.x == whole.x);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Cuda, BoundedLaunches, testing::ValuesIn(kShapes),
                         [](const auto& test) { return shapeName(test.param); });

TEST(DisplayWatchdog, BoundsALaunchByTheSizeOfTheMatrix) {
    const auto bound = [](Index n, std::int64_t nnz, bool watchdog) {
        return cuda::safeIterationsPerLaunch({Format::Csr, n, nnz}, {.watchdog = watchdog});
    };
    EXPECT_EQ(bound(4'000'000, 28'000'000, false), 0);
    // An iteration moves about 0.7 GB, so a GPU with 80 GB/s has 230 of them in two seconds.
    EXPECT_THAT(bound(4'000'000, 28'000'000, true),
                testing::AllOf(testing::Gt(0), testing::Lt(23)));
    EXPECT_EQ(bound(200'000'000, 2'000'000'000, true), 1);
    EXPECT_GT(bound(4096, 20'000, true), 2000);
}

TEST(CudaStatuses, AreReachedByEveryPersistentKernelWithoutAHang) {
    SKIP_WITHOUT_GPU();
    for (const char* name :
         {"dense-40", "dense-200", "dense-900", "dense-1500", "dense-2100", "dense-3001",
          "poisson-9", "poisson-30", "poisson-50", "poisson3d-45", "poisson3d-60"}) {
        SCOPED_TRACE(name);
        Problem problem = builtInCase(name);
        const auto statusWith = [&](const Options& options) {
            return solveOnGpu(problem, options, Scope::Api, {Mode::Persistent}).result.status;
        };
        EXPECT_EQ(statusWith({.algorithm = Algorithm::Explicit}), Status::Converged);
        // So near the rounding level that the residual is confirmed.
        EXPECT_EQ(statusWith({.rtol = 1e-14, .atol = 0}), Status::Converged);
        EXPECT_EQ(statusWith({.maxIterations = 3}), Status::MaxIterations);
        EXPECT_EQ(statusWith({.rtol = 1e-18, .atol = 0, .maxIterations = 9000}), Status::Stagnated);
        problem.a.values.back() = -1e9;
        EXPECT_EQ(statusWith({}), Status::NonPositiveCurvature);
        problem.a.values.back() = std::nan("");
        EXPECT_EQ(statusWith({}), Status::NonFinite);
    }
}

} // namespace
} // namespace solverscope::test
