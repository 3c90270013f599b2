#include "profiler/analysis/strict/comparison.hpp"
#include "tests/profiler/made_up_evidence.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

Evidence campaignTaking(double nativeMs, std::optional<double> controlMs, bool contended = false) {
    Evidence evidence{.hash = std::to_string(nativeMs), .state = CampaignState::Complete};
    for (int block = 0; block < 6; ++block) {
        addProcess(evidence, block, {}, "case", {"mine"}, {nativeMs});
        if (controlMs) {
            addProcess(evidence, block, {}, "case", {.name = "peer", .role = Role::Control},
                       {*controlMs});
        }
        evidence.blocks.back().contention.assign(contended ? 1 : 0, "other programs");
    }
    return evidence;
}

Verdict verdictBetween(const Evidence& baseline, const Evidence& current) {
    const SideSamples a = gatherSamples({&baseline, 1}, Side::Baseline);
    const SideSamples b = gatherSamples({&current, 1}, Side::Current);
    return compare(a, b, {.gateOn = candidatesUnderTest(a, b)}).verdict;
}

TEST(SeparateCampaigns, AreInconclusiveIfTheControlsMovedToo) {
    const Evidence baseline = campaignTaking(1, 2);
    EXPECT_EQ(verdictBetween(baseline, campaignTaking(1.3, 2.02)), Verdict::Regression);
    EXPECT_EQ(verdictBetween(baseline, campaignTaking(1.3, 2.4)), Verdict::Inconclusive);
    // The control moved by less than the budget, but by enough to explain the excess.
    EXPECT_EQ(verdictBetween(baseline, campaignTaking(1.07, 2.08)), Verdict::Inconclusive);
    // A faster machine can hide a regression.
    EXPECT_EQ(verdictBetween(baseline, campaignTaking(1.01, 1.5)), Verdict::Inconclusive);
    EXPECT_EQ(verdictBetween(baseline, campaignTaking(0.7, 1.5)), Verdict::Within);
    // A control's own regression decides nothing.
    EXPECT_EQ(verdictBetween(baseline, campaignTaking(1.01, 3)), Verdict::Within);
}

TEST(SeparateCampaigns, WithoutControlsTheRecordedLoadCounts) {
    EXPECT_EQ(verdictBetween(campaignTaking(1, {}), campaignTaking(1.3, {})), Verdict::Regression);
    EXPECT_EQ(verdictBetween(campaignTaking(1, {}), campaignTaking(1.3, {}, true)),
              Verdict::Inconclusive);
    EXPECT_EQ(verdictBetween(campaignTaking(1, {}, true), campaignTaking(1.01, {})),
              Verdict::Inconclusive);
}

} // namespace
} // namespace solverscope::test
