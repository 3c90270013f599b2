#include "profiler/analysis/break_even.hpp"

#include <gtest/gtest.h>

#include <random>

namespace solverscope::test {
namespace {

TEST(BreakEven, AgreesWithTryingEveryNumberOfSolves) {
    std::mt19937 random(2);
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<CostLine> lines(1 + random() % 6);
        for (CostLine& line : lines) {
            line.setupMs = std::uniform_real_distribution(0.0, 200.0)(random);
            line.solveMs = static_cast<double>(1 + random() % 30);
        }
        findWinners(lines);
        const auto fastestAt = [&](int solves) {
            return std::ranges::min_element(
                lines, {}, [=](const CostLine& line) { return line.totalMs(solves); });
        };
        for (auto line = lines.begin(); line != lines.end(); ++line) {
            std::optional<std::int64_t> wins;
            std::optional<std::int64_t> repaid;
            for (int solves = 250; solves >= 1; --solves) {
                wins = fastestAt(solves) == line ? solves : wins;
                repaid = line->totalMs(solves) < fastestAt(1)->totalMs(solves) ? solves : repaid;
            }
            EXPECT_EQ(line->winsFrom, wins) << trial;
            EXPECT_EQ(line->repaidAfter, repaid) << trial;
        }
    }
}

TEST(BreakEven, LeavesOutWhatFailedOrHasAnUnknownSetUp) {
    const auto row = [](const char* name, SetupKind kind, bool passed) {
        return MedianRow{.key = {"a", name},
                         .timeMs = Spread{2, 2, 2},
                         .gatePassed = passed,
                         .setupKind = kind,
                         .setupMs = kind == SetupKind::Timed ? std::optional(Spread{5, 5, 5})
                                                             : std::nullopt};
    };
    const auto cases =
        breakEvens({row("timed", SetupKind::Timed, true), row("failed", SetupKind::Timed, false),
                    row("unknown", SetupKind::Untimed, true), row("none", SetupKind::None, true)});
    ASSERT_EQ(cases.size(), 1U);
    ASSERT_EQ(cases[0].lines.size(), 2U);
    EXPECT_EQ(cases[0].lines[0].totalMs(3), 11);
    EXPECT_EQ(cases[0].lines[1].totalMs(3), 6);
}

} // namespace
} // namespace solverscope::test
