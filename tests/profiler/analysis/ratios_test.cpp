#include "profiler/analysis/ratios.hpp"
#include "tests/profiler/made_up_evidence.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <set>

namespace solverscope::test {
namespace {

const Candidate kOurs{.name = "ours"};
const Candidate kTorch{.name = "torch", .role = Role::Control};

TEST(Medians, AreTheMedianOfProcessMediansAndNotOfAllSamples) {
    Evidence evidence;
    addProcess(evidence, 0, {}, "a", kOurs, {1, 2, 90});
    addProcess(evidence, 1, {}, "a", kOurs, {3, 5, 5, 5, 5, 5});
    addProcess(evidence, 2, {}, "a", kOurs, {2, 4});
    const auto rows = medianRows(evidence);
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows[0].timeMs->median, 3);
    EXPECT_EQ(rows[0].timeMs->min, 2);
    EXPECT_EQ(rows[0].timeMs->max, 5);
    EXPECT_EQ(rows[0].samples, 11);
}

TEST(Ratios, UseOnlyTheBlocksThatBothCompleted) {
    Evidence evidence;
    addProcess(evidence, 0, {}, "a", kOurs, {2});
    addProcess(evidence, 0, {}, "a", kTorch, {2});
    addProcess(evidence, 1, {}, "a", kOurs, {1});
    addProcess(evidence, 1, {}, "a", kTorch, {50}).validation.error = "it crashed";
    const auto ratios = ratiosAgainstControls(medianRows(evidence));
    ASSERT_EQ(ratios.size(), 1U);
    EXPECT_EQ(ratios[0].ratio, 1);
    EXPECT_TRUE(ratios[0].loss());
}

TEST(Ratios, OneFailedGateInAnyProcessCostsTheRowItsRatio) {
    Evidence evidence;
    for (const int block : {0, 1}) {
        addProcess(evidence, block, {}, "a", kTorch, {2});
        addProcess(evidence, block, {}, "a", kOurs, {1}).validation.after->gate.passed = block == 1;
    }
    EXPECT_TRUE(ratiosAgainstControls(medianRows(evidence)).empty());
}

TEST(Ratios, SummariesUseTheGeometricMean) {
    Evidence evidence;
    for (const auto& [name, time] : {std::pair{"a", 0.125}, {"b", 2.0}}) {
        addProcess(evidence, 0, {}, name, kOurs, {time});
        addProcess(evidence, 0, {}, name, kTorch, {1});
    }
    const auto summaries = summarise(ratiosAgainst(medianRows(evidence), "torch"));
    ASSERT_EQ(summaries.size(), 1U);
    EXPECT_DOUBLE_EQ(summaries[0].geometricMean, 0.5);
    EXPECT_EQ(summaries[0].losses, 1);
    EXPECT_EQ(summaries[0].worst.key.caseName, "b");
}

TEST(Ratios, ReproduceThePublishedScopesAndExactlyTheirEightLosses) {
    // Each published row had two processes, so its min and max are the process medians.
    Evidence evidence;
    std::map<Configuration, int> firstBlock;
    std::map<RowKey, TsvRow> published;
    for (TsvRow row : readTsv(fixtures() / "published/scopes.tsv")) {
        const Configuration configuration{parseName<Scope>(row["scope"]), row["preconditioner"],
                                          Algorithm::Standard, parseName<Mode>(row["mode"])};
        int block = firstBlock.try_emplace(configuration, 2 * firstBlock.size()).first->second;
        for (const std::string end : {"_min", "_max"}) {
            addProcess(evidence, block, configuration, row["case"],
                       {.name = row["candidate"], .device = Device::Gpu},
                       {std::stod(row["native" + end])});
            if (row["candidate"] == "cuda-native") {
                addProcess(evidence, block, configuration, row["case"],
                           {.name = "torch-cuda", .device = Device::Gpu, .role = Role::Control},
                           {std::stod(row["torch" + end])});
            }
            ++block;
        }
        published[{row["case"], row["candidate"], configuration}] = row;
    }

    const auto ratios = ratiosAgainstControls(medianRows(evidence));
    ASSERT_EQ(ratios.size(), 144U);
    std::set<std::string> losses;
    for (const RatioRow& ratio : ratios) {
        TsvRow& row = published.at(ratio.key);
        EXPECT_NEAR(ratio.nativeMs, std::stod(row["native_ms"]), 1.1e-4) << label(ratio.key);
        EXPECT_NEAR(ratio.ratio, std::stod(row["ratio"]), 6e-4) << label(ratio.key);
        if (ratio.loss()) {
            losses.insert(label(ratio.key));
        }
    }
    EXPECT_EQ(losses.size(), 8U);
    EXPECT_THAT(losses, testing::Each(testing::ContainsRegex("cuda-cublas .*api/jacobi")));
}

} // namespace
} // namespace solverscope::test
