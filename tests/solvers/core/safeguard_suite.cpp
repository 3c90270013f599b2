#include "tests/solvers/core/policy_suite.hpp"

#include "profiler/campaign/checks/gate.hpp"
#include "solverscope/error.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace solverscope::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST_P(Safeguards, NeverConvergesByRoundingLuck) {
    // Nearly singular, so ε·‖A‖·‖x‖ is far above the threshold and b − Ax is mostly rounding.
    std::mt19937 random(7);
    std::uniform_real_distribution<double> uniform(0.5, 2);
    int fooledThePlainReference = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const double a = uniform(random);
        const Problem problem{
            matrixOf({{a, a}, {a, a * (1 + 0x1p-31)}}, formats()[trial % formats().size()]),
            {std::round(8 * uniform(random)), -std::round(8 * uniform(random))}};
        const Options options{.rtol = 1e-9, .atol = 0, .maxIterations = 200};
        const auto falselyConverged = [&](const Solution& solution) {
            return solution.result.status == Status::Converged &&
                   !applyGate(problem, solution.x, options.rtol, 0).passed;
        };
        fooledThePlainReference += falselyConverged(referenceCg(problem, options)) ? 1 : 0;
        EXPECT_FALSE(falselyConverged(solve(problem, options))) << "trial " << trial;
    }
    EXPECT_GE(fooledThePlainReference, 5);
}

TEST_P(Safeguards, KeepsTheLastFiniteIterateWhenTheSolutionOverflows) {
    for (const Format format : formats()) {
        // The first step is finite; the solution's second element would be 10³¹⁰.
        const Problem problem{matrixOf({{1, 0}, {0, 1e-10}}, format), {1e305, 1e300}};
        const Solution found = solve(problem);
        EXPECT_EQ(found.result.status, Status::NonFinite);
        EXPECT_EQ(found.result.iterations, 1);
        EXPECT_EQ(found.x, solve(problem, {.maxIterations = 1}).x);

        // Here the step length is finite, and only x itself would overflow.
        const Problem edge{matrixOf({{0.5}}, format), {1e308}, {1.7e308}};
        EXPECT_EQ(solve(edge).result.status, Status::NonFinite);
        EXPECT_EQ(solve(edge).x, edge.x0);
    }
}

TEST_P(Safeguards, RefusesJacobiWithoutAPositiveDiagonal) {
    for (const Format format : formats()) {
        const Problem problem{matrixOf({{4, 1, 0}, {1, 0, 1}, {0, 1, 4}}, format), {1, 1, 1}};
        EXPECT_THAT([&] { solve(problem, {.preconditioner = Preconditioner::Jacobi}); },
                    ThrowsMessage<Error>(HasSubstr("row 2")));
    }
}

TEST_P(Safeguards, RefusesAPreconditionerThatItDoesNotHave) {
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): stands for a later enumerator.
    const auto unknown = static_cast<Preconditioner>(100);
    for (const Format format : formats()) {
        const Problem problem{matrixOf({{4, 1}, {1, 4}}, format), {1, 1}};
        EXPECT_THAT([&] { solve(problem, {.preconditioner = unknown}); },
                    ThrowsMessage<Error>(HasSubstr("none, jacobi and amg")));
    }
}

TEST_P(Safeguards, RepeatsBitForBit) {
    for (const Format format : formats()) {
        const Problem problem = randomSystem(
            {.n = format == Format::Dense ? 700 : 40000, .format = format, .denseRow = true});
        const std::vector<double> first = solve(problem).x;
        for (int repeat = 0; repeat < 3; ++repeat) {
            EXPECT_TRUE(solve(problem).x == first);
        }
    }
}

TEST_P(Safeguards, RecordsAHistoryThatChangesNothing) {
    for (const Format format : formats()) {
        const Problem problem = randomSystem({.n = 300, .format = format});
        const Options options{.residualRefresh = 10};
        const Solution found = GetParam().solve(problem, options, true);
        const History& history = found.history;
        const auto count = [&](ResidualKind kind) {
            return std::ranges::count(history, kind, &ResidualPoint::kind);
        };
        EXPECT_TRUE(found.x == solve(problem, options).x);
        ASSERT_EQ(std::ssize(history), found.result.matvecs);
        EXPECT_EQ(count(ResidualKind::Recursive), found.result.iterations);
        EXPECT_EQ(count(ResidualKind::Restart), (found.result.iterations - 1) / 10);
        EXPECT_NEAR(history.front().norm, found.result.threshold / 1e-8, 1e-9);
        EXPECT_EQ(history.back(), (ResidualPoint{found.result.iterations, ResidualKind::True,
                                                 found.result.residual}));
        // The recurrence and the true residual agree at the first restart.
        EXPECT_EQ(history[11].kind, ResidualKind::Restart);
        EXPECT_NEAR(history[10].norm / history[11].norm, 1, 1e-6);
    }
}

} // namespace
} // namespace solverscope::test
