#include "tests/solvers/core/policy_suite.hpp"

#include "profiler/campaign/checks/gate.hpp"
#include "solverscope/error.hpp"
#include "tests/support/mesh_systems.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace solverscope::test {

Solution Multigrid::solveAndCheck(const Problem& problem, Options options) {
    options.preconditioner = Preconditioner::Amg;
    Solution found = solve(problem, options);
    EXPECT_EQ(found.result.status, Status::Converged);
    EXPECT_TRUE(applyGate(problem, found.x, options.rtol, 0).passed);
    return found;
}

namespace {

constexpr Options kAmg{.preconditioner = Preconditioner::Amg};

TEST_P(Multigrid, NeedsHardlyMoreIterationsForTenTimesTheUnknowns) {
    for (const double weakDirection : {1.0, 0.01}) {
        const int few = solveAndCheck(diffusionSystem({60, weakDirection})).result.iterations;
        const Problem large = diffusionSystem({190, weakDirection});
        const Solution found = solveAndCheck(large);
        EXPECT_LE(found.result.iterations, std::min(35, 3 * few / 2));
        std::int64_t bytes = 0;
        for (const MultigridLevel& level : found.hierarchy.levels) {
            bytes += level.bytes;
            EXPECT_GT(level.nanoseconds, 0);
        }
        EXPECT_LT(bytes, large.a.nnz() * 12 * 3);
    }
    EXPECT_LE(solveAndCheck(builtInCase("poisson3d-30")).result.iterations, 20);
}

TEST_P(Multigrid, SolvesEverySmallSize) {
    for (const Index side : {1, 2, 5, 11, 12, 17, 33}) {
        SCOPED_TRACE(side);
        EXPECT_LE(solveAndCheck(diffusionSystem({side})).result.iterations, side <= 11 ? 2 : 25);
    }
}

TEST_P(Multigrid, CopesWithJumpsAHubAndASingularMatrix) {
    EXPECT_LE(solveAndCheck(diffusionSystem({.side = 70, .inclusions = 1e8}), {.rtol = 1e-5})
                  .result.iterations,
              40);
    EXPECT_LE(solveAndCheck(diffusionSystem({.side = 110, .hub = true})).result.iterations, 30);
    Problem singular = diffusionSystem({.side = 70, .boundary = 0});
    singular.b = multiply(singular.a, singular.b);
    EXPECT_LE(solveAndCheck(singular).result.iterations, 30);
}

TEST_P(Multigrid, DoesNotDependOnTheUnits) {
    const Problem plain = diffusionSystem({40});
    const int iterations = solveAndCheck(plain).result.iterations;
    for (const auto& [ofMatrix, ofB] :
         {std::pair{0x1p600, 1.0}, {0x1p-600, 0x1p-700}, {1.0, 0x1p800}}) {
        Problem scaled = plain;
        std::ranges::for_each(scaled.a.values, [by = ofMatrix](double& value) { value *= by; });
        std::ranges::for_each(scaled.b, [by = ofB](double& value) { value *= by; });
        EXPECT_EQ(solveAndCheck(scaled).result.iterations, iterations);
    }
}

TEST_P(Multigrid, FindsTheNodesOfElasticityAndGainsFromItsModes) {
    Problem beam = trussSystem(40, 6);
    const int withModes = solveAndCheck(beam).result.iterations;
    EXPECT_LE(withModes, 40);
    // A mode that repeats another is lost in every aggregate, and does no harm.
    for (std::size_t k = 0; k < beam.a.nearNull.size(); k += 6) {
        beam.a.nearNull[k + 3] = 2 * beam.a.nearNull[k];
    }
    EXPECT_LE(solveAndCheck(beam).result.iterations, 2 * withModes);
    beam.a.nearNull.clear();
    const Solution without = solveAndCheck(beam);
    EXPECT_GT(without.result.iterations, 3 * withModes / 2);
    EXPECT_EQ(without.hierarchy.blockSize, without.hierarchy.levels.empty() ? 1 : 3);
}

TEST_P(Multigrid, FollowsANearNullVectorThatChangesSign) {
    Problem problem = diffusionSystem({50});
    const int plain = solveAndCheck(problem).result.iterations;
    Matrix& a = problem.a;
    for (Index i = 0; i < a.n; ++i) {
        a.nearNull.push_back((i % 3 == 0 ? -1 : 1) * (1 + i % 5));
    }
    for (Index i = 0; i < a.n; ++i) {
        for (Index k = a.rowStarts[i]; k < a.rowStarts[i + 1]; ++k) {
            a.values[k] /= a.nearNull[i] * a.nearNull[a.columns[k]];
        }
    }
    EXPECT_NEAR(solveAndCheck(problem).result.iterations, plain, 3);
}

TEST_P(Multigrid, IsJacobiWhereCoarseningDoesNotPayAndSaysWhy) {
    Problem diagonal = diffusionSystem({20});
    for (double& value : diagonal.a.values) {
        value = value > 0 ? 100 * value : value;
    }
    for (const auto& [problem, end] :
         {std::pair{expanderSystem(20'000), CoarseningEnd::TooMuchFill},
          {diagonal, CoarseningEnd::WeakCouplings},
          {builtInCase("dense-200"), CoarseningEnd::DenseMatrix}}) {
        const Solution found = solveAndCheck(problem);
        EXPECT_LT(relativeError(found.x, solve(problem, {Preconditioner::Jacobi}).x), 1e-12);
        if (!found.hierarchy.levels.empty()) {
            EXPECT_TRUE(found.hierarchy.isPlainJacobi());
            EXPECT_EQ(found.hierarchy.end, end);
        }
    }
}

TEST_P(Multigrid, KeepsThePolicyAndRepeatsBitForBit) {
    Problem problem = diffusionSystem({150});
    problem.x0.assign(problem.b.size(), 1);
    Options options{.preconditioner = Preconditioner::Amg, .residualRefresh = 5};
    const Solution recorded = GetParam().solve(problem, options, true);
    EXPECT_TRUE(recorded.x == solveAndCheck(problem, options).x);
    EXPECT_EQ(std::ssize(recorded.history), recorded.result.matvecs);
    EXPECT_EQ(std::ranges::count(recorded.history, ResidualKind::Restart, &ResidualPoint::kind),
              (recorded.result.iterations - 1) / 5);
    options.maxIterations = 7;
    const Solution cut = solve(problem, options);
    EXPECT_EQ(cut.result.status, Status::MaxIterations);
    EXPECT_NEAR(cut.result.residual / applyGate(problem, cut.x, 0, 0).residual, 1, 1e-6);
    EXPECT_EQ(solve(problem, {.preconditioner = Preconditioner::Amg, .rtol = 1e-18}).result.status,
              Status::Stagnated);
}

TEST_P(Multigrid, GivesTheTrueReasonForABadMatrix) {
    for (const Index side : {6, 40}) {
        Problem problem = diffusionSystem({side});
        std::vector<double>& values = problem.a.values;
        std::ranges::for_each(values, [](double& value) { value *= value > 0 ? 0.7 : 1; });
        EXPECT_EQ(solve(problem, kAmg).result.status, Status::NonPositiveCurvature);
        for (const double bad : {std::nan(""), HUGE_VAL}) {
            values[1] = bad;
            EXPECT_EQ(solve(problem, kAmg).result.status, Status::NonFinite);
        }
        values[0] = 0;
        EXPECT_THAT([&] { solve(problem, kAmg); }, testing::ThrowsMessage<Error>(testing::HasSubstr(
                                                       "positive diagonal, but row 1")));
    }
}

} // namespace
} // namespace solverscope::test
