#include "profiler/analysis/trend/trend.hpp"

#include "profiler/analysis/trend/change_points.hpp"
#include "profiler/analysis/trend/levels.hpp"
#include "tests/profiler/made_up_evidence.hpp"

#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

using Places = std::vector<std::size_t>;

Places changesIn(const std::vector<double>& levels) {
    Places places;
    for (const ChangePoint& change : changePoints(levels, std::log(1.05))) {
        places.push_back(change.at);
    }
    return places;
}

TEST(ChangePoints, FindsStepsAndIgnoresAnOutlier) {
    EXPECT_EQ(changesIn({0, 0, 0, 0.2, 0.2, 0.2, 0.2, 0, 0, 0, 0}), (Places{3, 7}));
    EXPECT_EQ(changesIn({0, 0, 0.2, 0.2}), Places{2});
    EXPECT_EQ(changesIn({0, 0, 0, 0.9, 0, 0, 0, 0, 0, 0, 0, 0.9}), Places{});
    EXPECT_EQ(changesIn({0, 0, 0, 0.03, 0.03, 0.03}), Places{});
    EXPECT_EQ(changesIn({0, 0.2, 0.2}), Places{});
}

TEST(ChangePoints, SeldomMarksNoiseAndUsuallyFindsAFifth) {
    std::mt19937_64 random(7);
    for (const std::size_t runs : {8, 16, 100}) {
        int falseMarks = 0;
        int found = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<double> levels(runs);
            std::ranges::generate(levels,
                                  [&] { return std::student_t_distribution(4.0)(random) * 0.06; });
            falseMarks += changesIn(levels).empty() ? 0 : 1;
            const std::size_t at = runs / 4 + trial % (runs / 2);
            for (std::size_t i = 0; i < runs; ++i) {
                levels[i] = levels[i] / 6 + (i >= at ? std::log(1.2) : 0);
            }
            found += changesIn(levels) == Places{at} ? 1 : 0;
        }
        EXPECT_LE(falseMarks, 6) << runs;
        EXPECT_GE(found, runs < 10 ? 170 : 190) << runs;
    }
}

TEST(TrendLevels, AnAbCancelsTheMachineWhicheverItsBaseline) {
    const std::vector<double> machine{1, 1.04, 1.3, 1.32, 1.27, 1.3, 1.0, 1.03};
    const std::vector<double> code{1, 1, 1, 1, 1.2, 1.2, 1.2, 1.2};
    for (const bool againstParent : {false, true}) {
        for (const bool hashesTell : {false, true}) {
            std::vector<TrendPoint> points;
            for (std::size_t i = 0; i < code.size(); ++i) {
                const std::size_t base = againstParent && i > 0 ? i - 1 : 0;
                const double ratio = code[i] / code[base];
                points.push_back({i,
                                  {machine[i] * code[i]},
                                  TrendBaseline{machine[i] * code[base], ratio, ratio != 1,
                                                std::to_string(hashesTell ? base : 0),
                                                std::to_string(hashesTell ? i : 0)}});
            }
            EXPECT_EQ(changesIn(logLevels(points)), Places{4}) << againstParent << hashesTell;
        }
    }
}

Evidence runOn(const std::string& cpu, int day, double nativeMs, double controlMs) {
    Evidence evidence{
        .campaign = {.started = std::to_string(10 + day), .environment = {{"cpu", cpu}}}};
    addProcess(evidence, 0, {}, "case", {"mine"}, {nativeMs});
    addProcess(evidence, 0, {}, "case", {.name = "peer", .role = Role::Control}, {controlMs});
    return evidence;
}

std::vector<std::string> markedDays(const std::vector<Evidence>& folders) {
    const Trend trend = trendOf(folders);
    std::vector<std::string> marks;
    for (const TrendSeries& series : trend.series) {
        for (const TrendPoint& point : series.points) {
            if (point.change) {
                marks.push_back(series.key.candidate + " " +
                                trend.runs[point.run]->campaign.started);
            }
        }
    }
    return marks;
}

TEST(Trend, OrdersByStartAndMarksOnlyWhatTheControlsDoNotShare) {
    std::vector<Evidence> folders;
    for (int day = 11; day >= 0; --day) {
        const double machine = day >= 4 ? 1.5 : 1;
        folders.push_back(runOn("one", day, machine * (day >= 8 ? 1.2 : 1), machine));
    }
    EXPECT_THAT(markedDays(folders), testing::ElementsAre("mine 18"));
}

TEST(Trend, KeepsHardwareAndInputsApart) {
    std::vector<Evidence> folders;
    for (int day = 0; day < 12; ++day) {
        folders.push_back(runOn(day < 4 ? "one" : "two", day, day < 4 ? 1 : day < 8 ? 2 : 4, 1));
        folders.back().campaign.cases.front().inputHash = day < 8 ? "aaaa" : "bbbb";
    }
    EXPECT_EQ(trendOf(folders).series.size(), 6U);
    EXPECT_THAT(markedDays(folders), testing::IsEmpty());
}

} // namespace
} // namespace solverscope::test
