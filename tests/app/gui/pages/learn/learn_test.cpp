#include "app/gui/pages/learn/lesson.hpp"
#include "app/gui/pages/traces/traces_page.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/app/gui/window_fixture.hpp"

#include <QAbstractButton>
#include <QTest>

namespace solverscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

using Learn = WindowFixture;

TEST_F(Learn, ALessonDrivesTheViewsAndIsFinished) {
    click("Learn");
    click("Start: What each scope pays for");
    settle();
    ASSERT_EQ(marksOf(chart()).size(), 3) << problem();
    for (const ChartMark& mark : marksOf(chart())) {
        EXPECT_THAT(labelText("lessonText"),
                    HasSubstr(displayText(mark.value.value_or(0.0), Notation::Significant)));
    }
    click("Next");
    QTest::keyClick(&window, Qt::Key_PageDown);
    settle();
    const auto* traces = window.findChild<TracesPage*>();
    EXPECT_TRUE(traces->isVisible());
    EXPECT_EQ(traces->stack().traces.size(), 2);
    click("Next");
    settle();
    EXPECT_EQ(window.scene().show, "why");
    click("Back");
    EXPECT_THAT(labelText("lessonPlace"), StartsWith("3 of 5"));
    click("Next");
    click("Next");
    settle();
    click("prepared");
    EXPECT_THAT(labelText("lessonReply"), StartsWith("✕"));
    click("session");
    EXPECT_THAT(labelText("lessonReply"), StartsWith("✓"));
    EXPECT_EQ(labelText("finished-scopes"), "");
    click("Finish");
    EXPECT_EQ(labelText("finished-scopes"), "✓ Finished");
    EXPECT_EQ(window.scene().show, "learn");
    EXPECT_FALSE(named<QWidget>(window, "Lesson")->isVisible());
}

TEST_F(Learn, TheSamplesServeEveryStepOfEveryLesson) {
    ASSERT_EQ(lessons().size(), 7);
    for (const Lesson& lesson : lessons()) {
        const std::vector<LessonStep> steps = lessonSteps(lesson, loadLessonData(lesson.samples));
        ASSERT_EQ(steps.size(), lesson.script.size()) << lesson.name.toStdString();
        EXPECT_EQ(std::ranges::count(steps.back().choices, true, &LessonChoice::right), 1);
        for (const LessonStep& step : steps) {
            window.showScene(step.scene);
            settle();
            EXPECT_EQ(problem(), "");
            EXPECT_EQ(window.scene().show, step.scene.show) << step.title.toStdString();
            EXPECT_TRUE(named<QAbstractButton>(window, "Save")->isEnabled())
                << "an empty view in " << step.title.toStdString();
        }
    }
}

TEST_F(Learn, AnAnswerIsInSightOnASmallScreen) {
    window.resize(1280, 720);
    click("Learn");
    click("Start: Why a lower median is not a verdict");
    for (int step = 1; step < 4; ++step) {
        settle();
        click("Next");
    }
    QCoreApplication::processEvents();
    click("3% faster");
    QCoreApplication::processEvents();
    EXPECT_THAT(labelText("lessonReply"), StartsWith("✕"));
    EXPECT_EQ(window.height(), 720);
}

TEST_F(Learn, TheNumbersAreThoseOfTheDataInHand) {
    const auto run = saveEvidence(
        inventEvidence({.cases = {{.matrix = "<b>{api_ms}"}}, .candidates = {"native"}}),
        folder / "run");
    window.startLesson(lessonNamed("scopes"), {run.c_str()});
    settle();
    EXPECT_THAT(labelText("lessonText"),
                HasSubstr("native solves <b>{api_ms} in 3.000, 1.000 and 1.000 ms"));
    click("Next");
    EXPECT_THAT(labelText("lessonText"), HasSubstr("nothing to show for 3 of the 5 steps"));

    window.startLesson(lessonNamed("launches"), {run.c_str()});
    settle();
    EXPECT_THAT(problem(), HasSubstr("This lesson needs a GPU solver"));
}

TEST_F(Learn, ALessonCanBeMeasuredFirst) {
    click("Learn");
    click("Measure: What restarts and Jacobi cost and buy");
    EXPECT_FALSE(named<QAbstractButton>(window, "Measure: What each scope pays for")->isEnabled());
    ASSERT_TRUE(
        eventually([this] { return !labelText("lessonText").empty() || !problem().empty(); }));
    click("Next");
    click("Next");
    settle();
    EXPECT_THAT(labelText("lessonText"), HasSubstr("needs 290 iterations instead of 172"));
    const QStringList folders = window.scene().folders;
    ASSERT_EQ(folders.size(), 2);
    EXPECT_THAT(folders[1].toStdString(),
                AllOf(StartsWith(evidenceHome().toStdString()), Not(HasSubstr("samples"))));
}

} // namespace
} // namespace solverscope::test
