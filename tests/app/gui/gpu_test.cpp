// The journeys that record on a real GPU.

#include "app/gui/pages/learn/lesson.hpp"
#include "app/gui/pages/traces/traces_page.hpp"
#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/health/health.hpp"
#include "tests/app/availability.hpp"
#include "tests/app/gui/window_fixture.hpp"

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

using GpuWindow = WindowFixture;

TEST_F(GpuWindow, ExplainRecordsTheCapturesThatACampaignLacks) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    planOnly("dense-64", "cuda-native");
    type("Passes", "1");
    click("Run");
    ASSERT_TRUE(campaignEnds());
    settle();
    clickMark("cuda-native on dense-64 (api");
    clickMark("cuda-native on dense-64 (prepared", Qt::ControlModifier);
    click("Explain");
    const auto* page = window.findChild<TracesPage*>();
    ASSERT_TRUE(eventually([&] { return page->isVisible() || !problem().empty(); }));
    settle();

    std::vector<std::int64_t> mallocs;
    for (const StackedTrace& opened : page->stack().traces) {
        const Trace& trace = opened.loaded->trace;
        EXPECT_EQ(opened.loaded->source.warning, "");
        EXPECT_TRUE(assessHealth(trace).healthy());
        mallocs.push_back(countInRange(trace, "repetition").counts[Lifecycle::Malloc].value_or(-1));
    }
    EXPECT_THAT(mallocs, ::testing::ElementsAre(::testing::Gt(0), 0)) << problem();
}

TEST_F(GpuWindow, TheLessonOnLaunchesIsMeasuredFirstAndHasEveryStep) {
    SKIP_UNLESS_AVAILABLE("cuda-native", "torch-cuda");
    click("Learn");
    click("Measure: Why small solves are launch-bound");
    ASSERT_TRUE(
        eventually([this] { return !labelText("lessonText").empty() || !problem().empty(); }));
    EXPECT_THAT(labelText("lessonPlace"),
                StartsWith("1 of " + std::to_string(lessonNamed("launches").script.size())));
    for (const char* words : {"in host mode", "in persistent mode"}) {
        click("Next");
        settle();
        EXPECT_THAT(labelText("lessonText"), HasSubstr(words));
    }
    EXPECT_THAT(labelText("lessonText"), HasSubstr("It makes 1 launch,"));
    EXPECT_EQ(window.findChild<TracesPage*>()->stack().traces.size(), 2);
    EXPECT_EQ(problem(), "");
}

} // namespace
} // namespace solverscope::test
