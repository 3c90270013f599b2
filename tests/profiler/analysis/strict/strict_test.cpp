#include "profiler/analysis/strict/comparison.hpp"
#include "profiler/analysis/strict/noise.hpp"
#include "solverscope/error.hpp"
#include "tests/profiler/made_up_evidence.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

Interval bootstrapRatio(const BlockSamples& a, const BlockSamples& b,
                        const BootstrapOptions& options) {
    const SampleSides row{&a, &b};
    return bootstrapRatios({&row, 1}, options).front();
}

/// Log-normal, with that much noise between processes and 3% within.
BlockSamples simulatedSide(std::mt19937& random, int blocks, int rounds, double between) {
    std::normal_distribution<double> normal;
    BlockSamples side(blocks);
    for (std::vector<double>& block : side) {
        const double process = between * normal(random);
        for (int round = 0; round < rounds; ++round) {
            block.push_back(std::exp(process + 0.03 * normal(random)));
        }
    }
    return side;
}

TEST(Verdicts, ReproduceThePublishedRows) {
    const auto rows = readTsv(fixtures() / "published/ab.tsv");
    EXPECT_EQ(rows.size(), 136U);
    for (TsvRow row : rows) {
        const Verdict verdict = verdictOf({std::stod(row["low"]), std::stod(row["high"])}, 0.05);
        EXPECT_EQ(verdictText(verdict, 0.05), row["verdict"]) << row["low"] << " " << row["high"];
    }
}

TEST(Verdicts, TheBudgetItselfIsWithin) {
    EXPECT_EQ(verdictOf({1.0, 1.05}, 0.05), Verdict::Within);
    EXPECT_EQ(verdictOf({1.05, 1.2}, 0.05), Verdict::Inconclusive);
    EXPECT_EQ(verdictOf({1.0501, 1.2}, 0.05), Verdict::Regression);
    EXPECT_EQ(verdictText(Verdict::Within, 0.025), "within 2.5%");
}

TEST(Bootstrap, DependsOnTheSeedAlone) {
    std::mt19937 random(1);
    const BlockSamples a = simulatedSide(random, 3, 9, 0.05);
    const BlockSamples b = simulatedSide(random, 4, 700, 0.05);
    const BootstrapOptions options{.resamples = 500};
    EXPECT_EQ(bootstrapRatio(a, b, options), bootstrapRatio(a, b, options));
    EXPECT_NE(bootstrapRatio(a, b, options), bootstrapRatio(a, b, {.resamples = 500, .seed = 2}));
}

TEST(Bootstrap, RowsTakenTogetherGetTheIntervalsTheyGetAlone) {
    // Single samples, uneven blocks, sides that differ only in where they part, and blocks on
    // both sides of the size from which the draws depend on the samples.
    const std::vector<std::vector<std::vector<int>>> shapes{
        {{1}, {1}},         {{1, 1}, {2}},   {{9, 4}, {7}},     {{9}, {4, 7}},
        {{256, 256}, {30}}, {{257}, {5, 5}}, {{700, 3}, {8, 8}}};
    std::mt19937 random(1);
    std::vector<BlockSamples> sides;
    for (std::size_t row = 0; row < 40 * shapes.size(); ++row) {
        for (const std::vector<int>& sizes : shapes[row % shapes.size()]) {
            BlockSamples& side = sides.emplace_back();
            for (const int size : sizes) {
                side.push_back(simulatedSide(random, 1, size, 0.05).front());
            }
        }
    }
    const BootstrapOptions options{.resamples = 50};
    std::vector<SampleSides> rows;
    std::vector<Interval> alone;
    for (std::size_t i = 0; i < sides.size(); i += 2) {
        rows.push_back({&sides[i], &sides[i + 1]});
        alone.push_back(bootstrapRatio(sides[i], sides[i + 1], options));
    }
    EXPECT_EQ(bootstrapRatios(rows, options), alone);
}

TEST(Bootstrap, OneLongBlockGivesTheBinomialIntervalOfAMedian) {
    // The median of n draws from 1..n has the standard deviation √n/2.
    BlockSamples b(1);
    for (int i = 1; i <= 40'000; ++i) {
        b[0].push_back(i);
    }
    const Interval interval = bootstrapRatio({{1}}, b, {.resamples = 4000});
    EXPECT_NEAR(interval.low, 20'000 - 196, 15);
    EXPECT_NEAR(interval.high, 20'000 + 196, 15);
}

TEST(Bootstrap, HoldsTheTruthAsOftenAsItSaysFromSixBlocksOn) {
    std::mt19937 random(20261015);
    const auto coverage = [&](int blocks, double between) {
        int held = 0;
        for (int trial = 0; trial < 400; ++trial) {
            const BlockSamples a = simulatedSide(random, blocks, 10, between);
            const Interval interval =
                bootstrapRatio(a, simulatedSide(random, blocks, 10, between), {.resamples = 400});
            held += interval.low <= 1 && 1 <= interval.high ? 1 : 0;
        }
        return held / 400.0;
    };
    EXPECT_NEAR(coverage(6, 0.02), 0.95, 0.04);
    EXPECT_NEAR(coverage(6, 0.10), 0.95, 0.04);
    EXPECT_LT(coverage(2, 0.10), 0.85);
}

class Sides : public testing::Test {
protected:
    /// Six blocks a side, with B slower by `factor`.
    void addRow(const std::string& caseName, const Candidate& candidate, double factor,
                double noise = 0.005) {
        for (Evidence* side : {&a, &b}) {
            int index = 0;
            for (std::vector<double> block : simulatedSide(random, 6, 10, noise)) {
                std::ranges::for_each(block,
                                      [&](double& sample) { sample *= side == &b ? factor : 1; });
                addProcess(*side, index++, {}, caseName, candidate, block);
            }
        }
    }

    [[nodiscard]] Comparison compared(const VerdictRules& rules = {}) const {
        return compare(gatherSamples({&a, 1}, Side::Baseline),
                       gatherSamples({&b, 1}, Side::Current), rules);
    }

    const Candidate ours{.name = "ours"};
    const Candidate control{.name = "control", .role = Role::Control};
    std::mt19937 random{5};
    Evidence a{.hash = "a", .state = CampaignState::Complete};
    Evidence b{.hash = "b", .state = CampaignState::Complete};
};

TEST_F(Sides, TheBatchTakesItsWorstRowAndGateOnPicksTheRowsThatDecide) {
    addRow("x", ours, 0.9);
    addRow("x", control, 1.3);
    EXPECT_EQ(compared().verdict, Verdict::Regression);
    const Comparison gated = compared({.gateOn = {"ours"}});
    EXPECT_EQ(gated.verdict, Verdict::Within);
    EXPECT_EQ(gated.nativeVerdict, Verdict::Within);
    EXPECT_EQ(gated.batchVerdict, Verdict::Regression);
    // The control's drift stands beside the row, and is not subtracted.
    EXPECT_THAT(gated.rows[0].controls, testing::ElementsAre(1));
    EXPECT_NEAR(gated.rows[0].ratio.value(), 0.9, 0.03);
}

TEST_F(Sides, SimultaneousWidensTheDecidingRowsOnly) {
    for (const char* name : {"x", "y", "z"}) {
        addRow(name, ours, 1);
    }
    addRow("z", control, 1);
    const Comparison plain = compared({.gateOn = {"ours"}, .simultaneous = false});
    const Comparison wide = compared({.gateOn = {"ours"}});
    EXPECT_NEAR(wide.rows[0].confidence, 1 - 0.05 / 3, 1e-12);
    EXPECT_LT(wide.rows[0].interval->low, plain.rows[0].interval->low);
    EXPECT_GT(wide.rows[0].interval->high, plain.rows[0].interval->high);
    EXPECT_EQ(wide.rows[3].interval, plain.rows[3].interval);
}

TEST_F(Sides, OneBadProcessFailsTheRow) {
    addRow("x", ours, 1);
    Validation& validation = b.blocks[4].cases[0].measurements[0].validation;
    const Validation good = validation;
    validation.after->gate.passed = false;
    EXPECT_EQ(compared().verdict, Verdict::Failed);
    validation = {.error = "it crashed"};
    EXPECT_THAT(compared().rows[0].reasons, testing::ElementsAre("B: it crashed"));
    validation = good;
    validation.after->work.matvecs = 7;
    EXPECT_THAT(compared().rows[0].reasons,
                testing::ElementsAre("the matvecs differ: 6 in A, 6 and 7 in B"));
}

TEST_F(Sides, AnUnfinishedCampaignCannotPass) {
    addRow("x", ours, 1);
    EXPECT_EQ(compared().verdict, Verdict::Within);
    b.state = CampaignState::Cancelled;
    EXPECT_EQ(compared().verdict, Verdict::Inconclusive);
}

TEST_F(Sides, TwoBuildsAreNeverPooled) {
    a.campaign.programs = {{"worker", "1"}};
    b.campaign.programs = {{"worker", "2"}};
    EXPECT_THROW(gatherSamples(std::array{a, b}, Side::Baseline), Error);
}

TEST_F(Sides, AConfirmationDoesNotClearTheRowsThatItDidNotRepeat) {
    addRow("repeated", ours, 1);
    addRow("other", ours, 1.3);
    Evidence confirmation = a;
    confirmation.campaign.ab = AbDesign{.order = "AB"};
    confirmation.blocks.clear();
    for (const Side side : allValues<Side>()) {
        for (Block block : (side == Side::Baseline ? a : b).blocks) {
            block.side = side;
            confirmation.originalBlocks.push_back(block);
            block.cases.pop_back();
            confirmation.blocks.push_back(block);
        }
    }
    const Comparison comparison = compareSides(confirmation).value();
    EXPECT_EQ(comparison.batchVerdict, Verdict::Within);
    EXPECT_EQ(comparison.verdict, Verdict::Regression);
    EXPECT_EQ(comparison.unconfirmed.at(0).key.caseName, "other");
}

TEST_F(Sides, OtherHardwareOrThreadsAreRefused) {
    addRow("x", ours, 1);
    a.blocks[0].workers = {{.identity = {{"gpu", "One"}}}};
    b.blocks[0].workers = {{.identity = {{"gpu", "Another"}}}};
    EXPECT_THROW(static_cast<void>(compared()), Error);
    b.blocks[0].workers = a.blocks[0].workers;
    EXPECT_EQ(compared().hardware, "One; 1 thread");
    b.campaign.plan.threads = 2;
    EXPECT_THROW(static_cast<void>(compared()), Error);
}

TEST(Noise, TheBlocksThatASelfTestAsksForAreEnough) {
    std::mt19937 random(9);
    StrictRow row{.interval = Interval{0.8, 1.1}};
    for (SideEstimate* side : {&row.a, &row.b}) {
        for (const std::vector<double>& block : simulatedSide(random, 200, 9, 0.04)) {
            side->processMediansMs.push_back(median(block));
        }
    }
    const Noise noise = noiseOf(row, 0.05).value();
    EXPECT_DOUBLE_EQ(noise.floor, 0.25);
    const auto blocks = static_cast<int>(noise.blocksNeeded);
    int within = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const BlockSamples a = simulatedSide(random, blocks, 9, 0.04);
        within +=
            bootstrapRatio(a, simulatedSide(random, blocks, 9, 0.04), {.resamples = 200}).high <=
                    1.05
                ? 1
                : 0;
    }
    EXPECT_NEAR(within, 80, 15);
}

} // namespace
} // namespace solverscope::test
