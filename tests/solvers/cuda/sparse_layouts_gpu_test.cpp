// The products of tiles and slices, on patterns that are made to reach each of their paths.

#include "solvers/core/arguments.hpp"
#include "solvers/cuda/snapshot.hpp"
#include "solverscope/cpu.hpp"
#include "tests/solvers/cuda/device_problem.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

namespace solverscope::test {
namespace {

struct Pattern {
    Index n;
    Index reach; ///< A row's columns lie within so many after the diagonal, around a ring.
    std::function<Index(Index)> draws; ///< How many columns are drawn for a row.
    bool banded = false;               ///< They are evenly spaced, and not drawn.
};

/// Each row misses its right-hand side by this much.
constexpr double kMisfit = 0x1p-20;

/// A matrix that need not be symmetric, and an initial guess that nearly solves it. Both hold small
/// integers, so their product is exact in any order.
Problem nearlySolvedSystem(const Pattern& pattern) {
    std::mt19937 random(pattern.n);
    const auto smallInteger = [&] { return static_cast<double>(1 + random() % 9); };
    Problem problem{{.format = Format::Csr, .n = pattern.n, .rowStarts = {0}}};
    for (Index row = 0; row < pattern.n; ++row) {
        std::vector<Index> columns;
        for (Index k = 0; k < pattern.draws(row); ++k) {
            const Index distance =
                pattern.banded || k == 0 ? 3 * k : static_cast<Index>(random() % pattern.reach);
            columns.push_back((row + distance) % pattern.n);
        }
        std::ranges::sort(columns);
        std::ranges::unique_copy(columns, std::back_inserter(problem.a.columns));
        problem.a.rowStarts.push_back(static_cast<Index>(problem.a.columns.size()));
        problem.x0.push_back(smallInteger());
    }
    std::generate_n(std::back_inserter(problem.a.values), problem.a.columns.size(), smallInteger);
    problem.b = multiply(problem.a, problem.x0);
    for (double& value : problem.b) {
        value += kMisfit;
    }
    return problem;
}

/// What the prepared scope made of a matrix.
struct LayoutFacts {
    int tiles = 0;
    int blocks = 0;
    bool farColumns = false;
};

LayoutFacts layoutOf(const Problem& problem, const cuda::Settings& settings) {
    const DeviceProblem device(problem);
    cuda::Workspace workspace(problem.a.n, settings, cuda::Lifetime::OneSolve);
    const cuda::Snapshot snapshot(device.a, Preconditioner::None, resolveLimits(device.a, {}),
                                  workspace);
    const cuda::TiledView& tiled = snapshot.ready().job().tiled;
    std::vector<Index> bases(tiled.paddedEntries / 32);
    cuda::memory::copy(bases.data(), tiled.bases, std::span(bases).size_bytes());
    return {tiled.tiles, tiled.blocks,
            std::ranges::any_of(bases, [](Index base) { return base < 0; })};
}

/// The residual passes so narrowly that it is taken twice: with the product, and then compensated.
LayoutFacts expectRightProduct(const Pattern& pattern, const cuda::Settings& settings) {
    const Problem problem = nearlySolvedSystem(pattern);
    const double residual = kMisfit * std::sqrt(pattern.n);
    const Options options{.rtol = 0, .atol = (1 + 1e-12) * residual, .maxIterations = 1};
    const Result result = solveOnGpu(problem, options, Scope::Prepared, settings).result;
    EXPECT_EQ(result.status, Status::Converged);
    EXPECT_EQ(result.matvecs, 1);
    EXPECT_DOUBLE_EQ(result.residual, residual);
    return layoutOf(problem, settings);
}

/// These reach every kernel of tiles and slices, and so are the ones for compute-sanitizer.
class EverySparseKernel : public testing::TestWithParam<Mode> {};

TEST_P(EverySparseKernel, MultipliesTilesWithEmptyRowsAndRowsThatSpanSeveral) {
    SKIP_WITHOUT_GPU();
    constexpr Index kRows = 150'001;
    const auto draws = [](Index row) {
        if (row == 100 || row == 101 || row == kRows - 101) {
            return kRows;
        }
        return row < 100 || row >= kRows - 100 ? 0 : row % 997 == 0 ? 300 : row % 13;
    };
    EXPECT_GT(expectRightProduct({kRows, kRows, draws}, {GetParam()}).tiles, 1);
}

TEST_P(EverySparseKernel, MultipliesTilesWhoseColumnsHaveAWideGap) {
    SKIP_WITHOUT_GPU();
    EXPECT_TRUE(
        expectRightProduct({400'000, 50'000, [](Index) { return 3; }}, {GetParam()}).farColumns);
}

TEST_P(EverySparseKernel, CutsMoreTilesWhereShortRowsWouldOverfillOne) {
    SKIP_WITHOUT_GPU();
    const LayoutFacts layout =
        expectRightProduct({200'000, 200'000, [](Index row) { return row < 40'000 ? 40 : 1; }},
                           {.mode = GetParam(), .portable = true});
    EXPECT_GT(layout.tiles, layout.blocks);
}

TEST_P(EverySparseKernel, MultipliesSlicesOfEveryWidth) {
    SKIP_WITHOUT_GPU();
    const auto ragged = [](Index row) { return row % 32 * (row / 32 % 27) / 31; };
    const auto even = [](Index row) { return row / 32 % 41; };
    for (const Pattern& pattern : {Pattern{300'001, 40, ragged}, Pattern{50'001, 0, even, true}}) {
        EXPECT_EQ(expectRightProduct(pattern, {GetParam()}).tiles, 0);
    }
}

TEST_P(EverySparseKernel, SolvesOnTilesAsTheCpuDoesAndRepeatsBitForBit) {
    SKIP_WITHOUT_GPU();
    const Problem problem = randomSystem({.n = 100'000, .entriesPerRow = 12, .denseRow = true});
    ASSERT_GT(layoutOf(problem, {GetParam()}).tiles, 1);
    const Options options{.preconditioner = Preconditioner::Jacobi, .residualRefresh = 7};
    std::vector<double> x(problem.b.size());
    const Result expected = cpu::solve(problem.a.view(), {problem.b, x}, options);
    const Solution found = solveOnGpu(problem, options, Scope::Prepared, {GetParam()});
    EXPECT_NEAR(found.result.iterations, expected.iterations, 1);
    EXPECT_LT(relativeError(found.x, x), 1e-6);
    EXPECT_TRUE(solveOnGpu(problem, options, Scope::Prepared,
                           {.mode = GetParam(), .iterationsPerLaunch = 3})
                    .x == found.x);
}

TEST_P(EverySparseKernel, MultipliesMoreSlicesThanAWarpHasHeadersAndThanL2Holds) {
    SKIP_WITHOUT_GPU();
    const Pattern pattern{4'500'001, 4, [](Index row) { return 1 + row % 3; }};
    EXPECT_EQ(expectRightProduct(pattern, {GetParam()}).tiles, 0);
}

INSTANTIATE_TEST_SUITE_P(Cuda, EverySparseKernel, testing::ValuesIn(allValues<Mode>()),
                         [](const auto& mode) { return nameOf(mode.param); });

} // namespace
} // namespace solverscope::test
