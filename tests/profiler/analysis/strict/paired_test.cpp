#include "profiler/analysis/strict/paired.hpp"

#include "profiler/analysis/strict/noise.hpp"
#include "tests/profiler/made_up_evidence.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

namespace solverscope::test {
namespace {

/// A machine whose speed wanders, jumps and keeps falling, with Cauchy noise on top.
class UnsteadyMachine {
public:
    explicit UnsteadyMachine(std::uint64_t seed) : m_random(seed) {}

    double slowdown() {
        m_logLevel += 0.02 + std::normal_distribution(0.0, 0.01)(m_random);
        if (std::bernoulli_distribution(0.03)(m_random)) {
            m_logLevel += std::normal_distribution(0.0, 0.5)(m_random);
        }
        return std::exp(m_logLevel +
                        std::min(std::abs(std::cauchy_distribution(0.0, 0.02)(m_random)), 5.0));
    }

private:
    std::mt19937_64 m_random;
    double m_logLevel = 0;
};

/// Looks after every pair, and stops as `ab` does.
std::map<Verdict, int> simulatedVerdicts(double truth, int trials, bool drawsOrder = true) {
    std::map<Verdict, int> verdicts;
    for (int trial = 0; trial < trials; ++trial) {
        const Campaign campaign{.plan = {.seed = 1000 * static_cast<std::uint64_t>(trial)},
                                .ab = AbDesign{}};
        UnsteadyMachine machine(trial);
        std::vector<double> ratios;
        Verdict verdict = Verdict::Inconclusive;
        while (ratios.size() < 200 &&
               (ratios.empty() || !isSettled(verdict, median(ratios), 0.05))) {
            const double first = machine.slowdown();
            const double second = machine.slowdown();
            const bool aFirst =
                !drawsOrder || campaign.sideOfBlock(2 * ratios.size()) == Side::Baseline;
            ratios.push_back(truth * (aFirst ? second / first : first / second));
            const auto interval = pairedInterval(ratios, 0.95);
            verdict = interval ? pairedVerdictOf(*interval, 0.05) : Verdict::Inconclusive;
        }
        ++verdicts[verdict];
    }
    return verdicts;
}

TEST(PairedRule, KeepsItsErrorRateAtTheBudgetUnderDriftAndHeavyTails) {
    auto verdicts = simulatedVerdicts(1.05, 600);
    EXPECT_LE(600 - verdicts[Verdict::Inconclusive], 30);
    // Without the drawn order, this machine's drift would pass for a regression.
    EXPECT_GT(simulatedVerdicts(1.05, 50, false)[Verdict::Regression], 40);
}

TEST(PairedRule, DecidesAwayFromTheBudget) {
    auto identical = simulatedVerdicts(1, 200);
    EXPECT_EQ(identical[Verdict::Regression], 0);
    EXPECT_GE(identical[Verdict::Within], 195);
    EXPECT_GE(simulatedVerdicts(1.1, 200)[Verdict::Regression], 198);
    EXPECT_GE(simulatedVerdicts(0.85, 200)[Verdict::Faster], 195);
}

TEST(PairedRule, TakesTheOrderStatisticsThatTheExactBinomialAllows) {
    for (int n = 1; n <= 50; ++n) {
        std::vector<double> ratios(n);
        std::iota(ratios.rbegin(), ratios.rend(), 1);
        int excluded = 0;
        for (double ways = 1; (n + 1) * ways / std::exp2(n) <= 0.05; ++excluded) {
            ways = ways * (n - excluded) / (excluded + 1);
        }
        const auto interval = pairedInterval(ratios, 0.95);
        ASSERT_EQ(interval.has_value(), excluded > 0) << n;
        if (interval) {
            EXPECT_EQ(*interval, (Interval{1.0 * excluded, n + 1.0 - excluded})) << n;
        }
    }
    EXPECT_EQ(fewestPairs(0.95), 8);
    EXPECT_EQ(fewestPairs(1 - 0.05 / 16), 13);
}

/// B takes `ratios[i]` times as long as A in pair i, on a machine that halves its speed each time.
Evidence pairedEvidence(const std::vector<double>& ratios) {
    Evidence evidence{.state = CampaignState::Complete};
    for (int index = 0; index < 2 * std::ssize(ratios); ++index) {
        const double ms = std::exp2(index / 2 % 12) * (index % 2 == 1 ? ratios[index / 2] : 1);
        addProcess(evidence, index, {}, "case", {"mine"}, {ms});
        evidence.blocks.back().side = index % 2 == 1 ? Side::Current : Side::Baseline;
        evidence.blocks.back().seconds = 0.5;
    }
    evidence.campaign.ab = AbDesign{};
    return evidence;
}

TEST(PairedAb, ComparesEachBlockWithItsNeighbour) {
    const Comparison comparison = *compareSides(pairedEvidence(std::vector(8, 1.08)));
    EXPECT_EQ(comparison.verdict, Verdict::Regression);
    EXPECT_NEAR(comparison.rows.at(0).interval->low, 1.08, 1e-6);
    EXPECT_FALSE(timeToSettle(comparison));
}

TEST(PairedAb, SaysHowMuchMoreTimeWouldSettleIt) {
    const Comparison brief = *compareSides(pairedEvidence({1, 1}));
    EXPECT_THAT(brief.rows.at(0).reasons, testing::ElementsAre(testing::HasSubstr("it needs 8")));
    EXPECT_DOUBLE_EQ(timeToSettle(brief)->moreSeconds, 6);

    // The estimate for normal noise holds about four times in five.
    std::mt19937_64 random(5);
    const auto noisy = [&](std::size_t pairs) {
        std::vector<double> ratios(pairs);
        std::ranges::generate(ratios,
                              [&] { return std::lognormal_distribution(0.0, 0.15)(random); });
        return ratios;
    };
    const auto needed = static_cast<std::size_t>(pairsNeeded(noisy(4000), 1, 0.05, 0.95));
    int settled = 0;
    for (int trial = 0; trial < 300; ++trial) {
        settled += pairedInterval(noisy(needed), 0.95)->high <= 1.05 ? 1 : 0;
    }
    EXPECT_NEAR(settled, 240, 30);
}

TEST(Student, BoundsEqualThePublishedTable) {
    EXPECT_NEAR(studentBound(0.95, 1), 12.706, 1e-3);
    EXPECT_NEAR(studentBound(0.95, 2), 4.303, 1e-3);
    EXPECT_NEAR(studentBound(0.99, 5), 4.032, 1e-3);
    EXPECT_NEAR(studentBound(0.999, 10), 4.587, 1e-3);
}

} // namespace
} // namespace solverscope::test
