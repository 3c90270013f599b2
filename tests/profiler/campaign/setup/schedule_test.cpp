#include "profiler/campaign/run/williams.hpp"
#include "profiler/campaign/setup/schedule.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace solverscope::test {
namespace {

TEST(Williams, BalancesPositionsAndPredecessorsForTwoToSevenCandidates) {
    for (int n = 2; n <= 7; ++n) {
        SCOPED_TRACE(n);
        const auto rounds = williamsRounds(n, 30);
        const int cycle = n % 2 == 0 ? n : 2 * n;
        const int count = (30 + cycle - 1) / cycle * cycle;
        ASSERT_EQ(std::ssize(rounds), count);
        std::map<std::pair<int, int>, int> positions, predecessors;
        for (const std::vector<int>& round : rounds) {
            EXPECT_EQ(std::ssize(std::set(round.begin(), round.end())), n);
            for (int i = 0; i < n; ++i) {
                ++positions[{round.at(i), i}];
                if (i > 0) {
                    ++predecessors[{round[i], round[i - 1]}];
                }
            }
        }
        EXPECT_EQ(std::ssize(positions), n * n);
        EXPECT_EQ(std::ssize(predecessors), n * (n - 1));
        EXPECT_THAT(positions, testing::Each(testing::Pair(testing::_, count / n)));
        EXPECT_THAT(predecessors, testing::Each(testing::Pair(testing::_, count / n)));
    }
    EXPECT_EQ(williamsRounds(1, 5).size(), 5U);
    EXPECT_TRUE(williamsRounds(0, 5).empty());
}

Campaign scheduled(const Plan& plan) {
    const std::vector<Mode> twoModes{Mode::Host, Mode::Device};
    const std::vector<Candidate> known{
        {.name = "native", .fusable = true},
        {.name = "numpy", .role = Role::Control},
        {.name = "torch", .role = Role::Control},
        {.name = "cuda-native", .device = Device::Gpu, .modes = allValues<Mode>()},
        {.name = "cuda-cublas",
         .device = Device::Gpu,
         .formats = {Format::Dense},
         .modes = twoModes},
        {.name = "torch-cuda", .device = Device::Gpu, .role = Role::Control}};
    Campaign campaign{.plan = plan};
    for (const std::string& name : plan.candidates) {
        campaign.candidates.push_back(*std::ranges::find(known, name, &Candidate::name));
    }
    for (const CaseSource& source : plan.cases) {
        campaign.cases.push_back(
            {source.matrix, source.matrix.starts_with("dense") ? Format::Dense : Format::Csr});
    }
    scheduleCampaign(campaign);
    return campaign;
}

/// How many blocks measure each row of this role.
std::map<std::string, int> blocksPerRow(const Campaign& campaign, Role role) {
    std::map<std::string, int> rows;
    for (const Configuration& configuration : campaign.schedule) {
        for (const CaseInfo& info : campaign.cases) {
            for (const Candidate* candidate : participants(campaign, info, configuration)) {
                if (candidate->role == role) {
                    ++rows[info.name + candidate->name +
                           label(configurationFor(*candidate, configuration))];
                }
            }
        }
    }
    return rows;
}

TEST(Schedule, PresetsHaveTheirNativeRows) {
    EXPECT_EQ(blocksPerRow(scheduled(presetPlan("cpu")), Role::Native).size(), 32U);
    const Campaign scopes = scheduled(presetPlan("cuda-scopes"));
    EXPECT_EQ(blocksPerRow(scopes, Role::Native).size(), 144U);
    EXPECT_EQ(scopes.ineligible.size(), 4U);
    EXPECT_TRUE(std::ranges::equal(scopes.schedule, std::views::reverse(scopes.schedule)));
}

TEST(Schedule, MeasuresEachRowOnceAPassWhenCpuAndGpuMix) {
    const Campaign campaign =
        scheduled({.cases = {{"dense-8"}},
                   .candidates = {"native", "torch", "cuda-native", "cuda-cublas", "torch-cuda"},
                   .scopes = {Scope::Api},
                   .modes = allValues<Mode>(),
                   .fused = {true, false},
                   .passes = 3});
    EXPECT_EQ(campaign.schedule.size(), 12U);
    for (const auto& [role, count] : {std::pair{Role::Native, 8U}, {Role::Control, 6U}}) {
        const auto rows = blocksPerRow(campaign, role);
        EXPECT_EQ(rows.size(), count);
        EXPECT_THAT(rows, testing::Each(testing::Pair(testing::_, 3)));
    }
    ASSERT_EQ(campaign.ineligible.size(), 2U);
    EXPECT_EQ(campaign.ineligible[0].setting, "mode graph");
}

} // namespace
} // namespace solverscope::test
