#include "tests/profiler/analysis/traces/program.hpp"

#include <gtest/gtest.h>

namespace solverscope::test {
namespace {

TEST(Steps, AreFoundWithoutASelectionAndOnlyTheOddOneIsMarked) {
    MadeUpProgram p;
    for (int i = 0; i < 6; ++i) {
        p.repeat("ProfilerStep#" + std::to_string(i), 1, [&] {
            p.work(i == 4 ? 3'000'000 : 1'000'000 + 20'000 * i);
            p.repeat("", 2, [&] { p.launch(700); });
        });
    }
    const std::vector<TraceStep> steps = p.stats().steps;
    ASSERT_EQ(steps.size(), 6U);
    for (const TraceStep& step : steps) {
        EXPECT_EQ(step.unusual, step.name == "ProfilerStep#4") << step.name;
        EXPECT_EQ(step.gpuNs, 1400);
        EXPECT_EQ(step.kernels, 2);
    }
}

TEST(Steps, ARangeInsideAnotherOfItsNameIsNoRepetition) {
    MadeUpProgram p;
    p.repeat("step", 3, [&] { p.repeat("step", 2, [&] { p.launch(700); }); });
    const TraceStats stats = p.stats(NamedRange{"step"});
    EXPECT_EQ(stats.summary.repetitions, 3);
    EXPECT_EQ(typicalStep(stats.steps).kernels, 2);
}

} // namespace
} // namespace solverscope::test
