#include "profiler/campaign/checks/tolerance_search.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace solverscope::test {
namespace {

/// Its true residual shrinks by `rate` in each iteration, and the norm that it stops by is `bias`
/// times smaller. The threshold is 1e-8.
struct BiasedSolver {
    double rate = 0.5;
    double bias = 1;
    int solves = 0;

    [[nodiscard]] int iterationsFor(double residual) const {
        return static_cast<int>(std::ceil(std::log(residual) / std::log(rate)));
    }

    GatedSolve operator()(double factor) {
        ++solves;
        const int iterations = std::max(0, iterationsFor(factor * 1e-8 * bias));
        const double residual = std::pow(rate, iterations);
        return {{Status::Converged, iterations}, {residual <= 1e-8, residual, 1e-8}};
    }
};

TEST(ToleranceSearch, PassesTheGateWithNoNoticeableExtraWork) {
    std::mt19937 random(5);
    for (int trial = 0; trial < 500; ++trial) {
        BiasedSolver solver{std::uniform_real_distribution(0.05, 0.995)(random),
                            std::pow(10, std::uniform_real_distribution(-4.0, 4.0)(random))};
        const double factor = searchToleranceFactor(std::ref(solver), 1, 5e7);
        EXPECT_LE(solver.solves, 13) << solver.rate << " " << solver.bias;
        const GatedSolve found = solver(factor);
        ASSERT_TRUE(found.gate.passed) << solver.rate << " " << solver.bias;
        const int needed = solver.iterationsFor(1e-8);
        EXPECT_LE(*found.work.iterations, needed + needed / 100)
            << solver.rate << " " << solver.bias;
    }
}

TEST(ToleranceSearch, LeavesARightRuleAlone) {
    BiasedSolver solver{0.7, 1};
    EXPECT_EQ(searchToleranceFactor(std::ref(solver), 1, 1), 1);
    EXPECT_EQ(solver.solves, 1);
    EXPECT_EQ(searchToleranceFactor(std::ref(solver), 1, 5e7), 1);
}

TEST(ToleranceSearch, DoesNotPushAVaryingSolverToTheEdge) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const auto varying = [&](double factor) {
            const double residual = factor * std::uniform_real_distribution(0.3e-8, 1e-8)(random);
            return GatedSolve{{Status::Converged}, {residual <= 1e-8, residual, 1e-8}};
        };
        EXPECT_LT(searchToleranceFactor(varying, 1, 5e7), 1.001) << trial;
    }
}

TEST(ToleranceSearch, GivesUpOnASolverThatNoToleranceHelps) {
    for (const Status status : {Status::Converged, Status::MaxIterations}) {
        int solves = 0;
        const auto stuck = [&](double /*factor*/) {
            ++solves;
            return GatedSolve{{status}, {false, 1e-6, 1e-8}};
        };
        EXPECT_EQ(searchToleranceFactor(stuck, 1, 5e7), 1);
        EXPECT_LE(solves, status == Status::Converged ? 7 : 1);
    }
}

} // namespace
} // namespace solverscope::test
