#include "tests/solvers/core/policy_suite.hpp"

#include "profiler/campaign/checks/gate.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace solverscope::test {

using testing::Each;
using testing::ElementsAre;

bool CgPolicy::takes(Format format) {
    return std::ranges::count(formats(), format) > 0;
}

void expectMatchesReference(const Problem& problem, const Options& options, const Solution& found) {
    const Solution expected = referenceCg(problem, options);
    EXPECT_EQ(found.result.status, Status::Converged);
    // The order of summation can move the last iteration across the threshold.
    EXPECT_NEAR(found.result.iterations, expected.result.iterations, 2);
    EXPECT_LE(std::abs(found.result.matvecs - expected.result.matvecs), 3);
    EXPECT_LT(relativeError(found.x, expected.x), 1e-5);
    EXPECT_TRUE(applyGate(problem, found.x, options.rtol, options.atol).passed);
}

namespace {

Problem smallSystem(Format format) {
    return {matrixOf({{7, -1, 0}, {-1, 5, 2}, {0, 2, 9}}, format), {27, -17, 14}};
}

const std::vector<double> kSmallSolution{3.25, -4.25, 2.5};

TEST_P(CgPolicy, GivesThePublishedWorkCounts) {
    static std::map<std::string, Problem> problems;
    int checked = 0;
    for (TsvRow row : readTsv(fixtures() / "published/work.tsv")) {
        SCOPED_TRACE(row["case"] + " " + row["variant"]);
        if (!problems.contains(row["case"])) {
            problems[row["case"]] = builtInCase(row["case"]);
        }
        const Problem& problem = problems[row["case"]];
        if (!takes(problem.a.format)) {
            continue;
        }
        const Solution found = solve(
            problem, {row["variant"] == "jacobi" ? Preconditioner::Jacobi : Preconditioner::None,
                      row["variant"] == "explicit" ? Algorithm::Explicit : Algorithm::Standard,
                      1e-8, 1e-12, 2000, 50});
        // This one row depends on the order of summation.
        const int slack = row["case"] == "dense-64" && row["variant"] == "none" ? 1 : 0;
        EXPECT_NEAR(found.result.iterations, std::stoi(row["iterations"]), slack);
        EXPECT_LE(std::abs(found.result.matvecs - std::stoi(row["matvecs"])), slack);
        EXPECT_TRUE(applyGate(problem, found.x, 1e-8, 0).passed);
        ++checked;
    }
    EXPECT_GE(checked, 8);
}

TEST_P(CgPolicy, MatchesThePlainReferenceAtAwkwardSizes) {
    for (const Format format : formats()) {
        for (const Index n : {1, 2, 7, 31, 33, 130, 1000, format == Format::Csr ? 4099 : 515}) {
            const Problem problem =
                randomSystem({.n = n, .format = format, .denseRow = n % 2 == 1, .seed = 1U + n});
            for (const Preconditioner preconditioner :
                 {Preconditioner::None, Preconditioner::Jacobi}) {
                SCOPED_TRACE(testing::Message() << nameOf(format) << n << nameOf(preconditioner));
                const Options options{.preconditioner = preconditioner, .residualRefresh = 11};
                expectMatchesReference(problem, options, solve(problem, options));
            }
        }
    }
}

TEST_P(CgPolicy, ExplicitFormTakesTwoMatvecsAStep) {
    for (const Format format : formats()) {
        const Problem problem = randomSystem({.n = 200, .format = format});
        const Solution found = solve(problem, {.algorithm = Algorithm::Explicit});
        EXPECT_EQ(found.result.status, Status::Converged);
        EXPECT_NEAR(found.result.iterations, referenceCg(problem, {}).result.iterations, 2);
        EXPECT_EQ(found.result.matvecs, 2 * found.result.iterations + 1);
        EXPECT_TRUE(applyGate(problem, found.x, 1e-8, 1e-12).passed);
    }
}

TEST_P(CgPolicy, ZeroRightHandSideMeetsAZeroThreshold) {
    for (const Format format : formats()) {
        const Solution found = solve({smallSystem(format).a, {0, 0, 0}}, {.atol = 0});
        EXPECT_EQ(found.result.status, Status::Converged);
        EXPECT_EQ(found.result.iterations, 0);
        EXPECT_THAT(found.x, Each(0));
    }
}

TEST_P(CgPolicy, StartsFromTheFirstGuess) {
    for (const Format format : formats()) {
        Problem problem = smallSystem(format);
        problem.x0 = kSmallSolution;
        problem.b = multiply(problem.a, problem.x0);
        const Solution exact = solve(problem);
        EXPECT_EQ(exact.result.iterations, 0);
        EXPECT_EQ(exact.result.matvecs, 1);
        EXPECT_EQ(exact.x, kSmallSolution);

        problem.x0 = {100, -3, 0.5};
        EXPECT_LT(relativeError(solve(problem).x, kSmallSolution), 1e-7);
    }
}

TEST_P(CgPolicy, StopsAtTheIterationLimitWithThatIterate) {
    for (const Format format : formats()) {
        const Problem problem = randomSystem({.n = 90, .format = format});
        for (const int limit : {1, 3, 4}) {
            const Options options{.maxIterations = limit, .residualRefresh = 3};
            const Solution found = solve(problem, options);
            const Solution expected = referenceCg(problem, options);
            EXPECT_EQ(found.result.status, Status::MaxIterations);
            EXPECT_EQ(found.result.iterations, limit);
            EXPECT_EQ(found.result.matvecs, expected.result.matvecs);
            EXPECT_LT(relativeError(found.x, expected.x), 1e-12);
        }
        EXPECT_THAT(solve(problem, {.maxIterations = 0}).x, Each(0));
    }
}

TEST_P(CgPolicy, ReportsAnIndefiniteMatrix) {
    for (const Format format : formats()) {
        const Solution found = solve({matrixOf({{2, 5}, {5, 3}}, format), {1, -1}});
        EXPECT_EQ(found.result.status, Status::NonPositiveCurvature);
        EXPECT_EQ(found.result.matvecs, 2);
        EXPECT_THAT(found.x, ElementsAre(0, 0));
    }
}

TEST_P(CgPolicy, ReportsInputThatIsNotFinite) {
    for (const Format format : formats()) {
        for (const double poison : {std::nan(""), HUGE_VAL}) {
            Problem badB = smallSystem(format);
            badB.b[1] = poison;
            EXPECT_EQ(solve(badB).result.status, Status::NonFinite);
            Problem badA = smallSystem(format);
            badA.a.values.back() = poison;
            const Solution found = solve(badA);
            EXPECT_EQ(found.result.status, Status::NonFinite);
            EXPECT_THAT(found.x, Each(0));
        }
    }
}

TEST_P(CgPolicy, StagnatesWhenTheThresholdIsOutOfReach) {
    for (const Format format : formats()) {
        const Problem problem = randomSystem({.n = 150, .format = format});
        for (const double rtol : {1e-19, 0.0}) {
            const Solution found =
                solve(problem, {.rtol = rtol, .atol = 0, .maxIterations = 50000});
            EXPECT_EQ(found.result.status, Status::Stagnated);
            EXPECT_LT(found.result.iterations, 10000);
            EXPECT_TRUE(applyGate(problem, found.x, 1e-13, 0).passed);
        }
    }
}

TEST_P(CgPolicy, SolvesAtAnyScale) {
    for (const Format format : formats()) {
        const Problem plain = randomSystem({.n = 40, .format = format});
        for (const auto& [scaleA, scaleB] : {std::pair{1.0, 1e170},
                                             {1.0, 1e-170},
                                             {1e170, 1e170},
                                             {1e-170, 1e-170},
                                             {1e-14, 1e-14},
                                             {1e170, 1.0},
                                             {1e-170, 1.0},
                                             {1e150, 1e300},
                                             {1e-100, 1e-290}}) {
            Problem problem = plain;
            std::ranges::for_each(problem.a.values, [factor = scaleA](double& v) { v *= factor; });
            std::ranges::for_each(problem.b, [factor = scaleB](double& v) { v *= factor; });
            for (const Options& options :
                 {Options{}, Options{.preconditioner = Preconditioner::Jacobi},
                  Options{.algorithm = Algorithm::Explicit}}) {
                SCOPED_TRACE(testing::Message() << "A " << scaleA << ", b " << scaleB);
                const Solution found = solve(problem, options);
                EXPECT_EQ(found.result.status, Status::Converged);
                EXPECT_NEAR(found.result.iterations, referenceCg(plain, options).result.iterations,
                            3);
                EXPECT_TRUE(applyGate(problem, found.x, 1e-8, 0).passed);
            }
        }
    }
}

} // namespace
} // namespace solverscope::test
