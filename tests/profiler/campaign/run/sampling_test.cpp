#include "profiler/campaign/run/sampling.hpp"

#include "profiler/campaign/run/williams.hpp"

#include <gtest/gtest.h>

namespace solverscope::test {
namespace {

TEST(Sampling, GivenRoundsAreKeptWhateverTheyCost) {
    const std::vector<double> slow(3, 100);
    EXPECT_EQ(solveRounds({.rounds = 30}, slow, 0), williamsRounds(3, 30));
    EXPECT_FALSE(skipsUntimedCalls({.rounds = 30}, 100));
    EXPECT_EQ(setupRounds({.rounds = 30}, slow, 0).size(), 3U);
}

TEST(Sampling, FittedRoundsFollowTheCost) {
    const auto count = [](double seconds) {
        return solveRounds({}, std::vector<double>(2, seconds), 0).size();
    };
    EXPECT_EQ(count(1e-4), 30U);
    EXPECT_EQ(count(0.19), 10U);
    EXPECT_LE(count(60), 4U);
    EXPECT_GE(count(60), 3U);
    EXPECT_EQ(setupRounds({}, std::vector<double>(2, 60), 0).size(), 1U);
    EXPECT_TRUE(skipsUntimedCalls({}, 1));
    EXPECT_FALSE(skipsUntimedCalls({}, 1e-3));
}

TEST(Sampling, BlocksShareOutACycleThatIsTooLongForOne) {
    const std::vector<double> slow(6, 60);
    Rounds both = solveRounds({}, slow, 0);
    std::ranges::copy(solveRounds({}, slow, 1), std::back_inserter(both));
    EXPECT_EQ(both, williamsRounds(6, 1));
}

} // namespace
} // namespace solverscope::test
