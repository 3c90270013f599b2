#include "profiler/evidence/reader.hpp"
#include "tests/app/gui/window_fixture.hpp"

#include <QApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;

/// Real campaigns of the native solver on a small case.
class RunFromWindow : public WindowFixture {
protected:
    void planTiny(const QString& passes) {
        planOnly("dense-64", "native");
        type("Passes", passes);
        type("Evidence folder", output.c_str());
    }

    std::filesystem::path output = folder / "it's a run";
};

TEST_F(RunFromWindow, AClickOnRunEndsInResults) {
    planTiny("2");
    click("Run");
    EXPECT_FALSE(named<QPushButton>(window, "Run")->isEnabled());
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(outcome->exitCode, 0) << problem();
    EXPECT_EQ(labelText("headlines"), "All 3 rows passed the gate.");
    ASSERT_EQ(marksOf(chart()).size(), 5) << "three scopes, the set-up and the sum";
    EXPECT_GT(marksOf(chart())[0].value, 0);
    EXPECT_THAT(labelText("status"), HasSubstr("Finished"));
    EXPECT_THAT(named<QPlainTextEdit>(window, "Campaign log")->toPlainText().toStdString(),
                HasSubstr("--cases dense-64 --candidates native"));
    EXPECT_NE(named<QLineEdit>(window, "Evidence folder")->text(), output.c_str());
}

TEST_F(RunFromWindow, ResultsArriveWhileItRunsAndCancelKeepsThem) {
    planTiny("1000");
    click("Run");
    ASSERT_TRUE(eventually([this] { return outcome || !marksOf(chart()).empty(); }));
    ASSERT_FALSE(outcome) << problem();
    EXPECT_THAT(labelText("headlines"), HasSubstr("unfinished"));
    click("Cancel");
    ASSERT_TRUE(campaignEnds());
    EXPECT_TRUE(outcome->cancelled);
    EXPECT_EQ(problem(), "");
    EXPECT_THAT(labelText("headlines"), HasSubstr("cancelled"));
    EXPECT_FALSE(readEvidence(output).blocks.empty());
    EXPECT_TRUE(named<QPushButton>(window, "Run")->isEnabled());
}

TEST_F(RunFromWindow, ACancelledCampaignIsResumedToItsEnd) {
    planTiny("12");
    const auto cancel = QObject::connect(window.findChild<CampaignRunner*>(),
                                         &CampaignRunner::saved, [this] { click("Cancel"); });
    click("Run");
    ASSERT_TRUE(campaignEnds());
    ASSERT_TRUE(outcome->cancelled);
    QObject::disconnect(cancel);
    outcome.reset();
    click("Resume");
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(outcome->exitCode, 0) << problem();
    const Evidence evidence = readEvidence(output);
    EXPECT_EQ(evidence.blocks.size(), 36);
    EXPECT_EQ(evidence.interruptions.size(), 1);
    EXPECT_FALSE(named<QPushButton>(window, "Resume")->isVisible());
}

TEST_F(RunFromWindow, ASelfTestEndsInAForestPlot) {
    planTiny("2");
    choose("Kind", "A/B of two workers");
    type("More options", "--order ABBA");
    click("Scopes: api");
    click("Scopes: session");
    click("Run");
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(problem(), "");
    EXPECT_EQ(chart().budget, 1.05);
    ASSERT_EQ(marksOf(chart()).size(), 1);
    EXPECT_TRUE(marksOf(chart())[0].range);
    clickMark("native on dense-64");
    EXPECT_EQ(named<QPushButton>(window, "Explain")->text(), "Explain 2") << "one for each side";
}

TEST_F(RunFromWindow, ClosingOnARunningCampaignAsksFirst) {
    planTiny("1000");
    click("Run");
    for (const bool stop : {false, true}) {
        QTimer::singleShot(0, &window, [stop] {
            auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            ASSERT_NE(question, nullptr);
            QTest::mouseClick(question->button(stop ? QMessageBox::Close : QMessageBox::Cancel),
                              Qt::LeftButton);
        });
        EXPECT_EQ(window.close(), stop);
    }
}

TEST_F(RunFromWindow, AMalformedMatrixLeadsBackToThePlanWithTheReason) {
    planTiny("1");
    type("Another case", folder.write("bad.mtx", "no matrix\n").c_str());
    click("Run");
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(outcome->exitCode, 2);
    EXPECT_THAT(problem(), HasSubstr("bad.mtx"));
    EXPECT_TRUE(named<QPushButton>(window, "Run")->isVisible());
}

TEST_F(RunFromWindow, ACampaignEndsWithItsRunner) {
    {
        Plan plan = presetPlan("quick");
        plan.candidates = {"native"};
        plan.passes = 1000;
        CampaignRunner runner;
        runner.start(runRequest(plan, {}, {}, output.c_str()));
        ASSERT_TRUE(eventually([&] { return runner.hasSaved() || !runner.running(); }));
    }
    EXPECT_EQ(readEvidence(output).state, CampaignState::Cancelled);
}

} // namespace
} // namespace solverscope::test
