#include "app/gui/pages/results/view_tabs.hpp"
#include "profiler/analysis/ranking.hpp"
#include "profiler/evidence/reader.hpp"
#include "tests/app/gui/exports.hpp"
#include "tests/app/gui/matrix_files.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/controls/check_list.hpp"

#include <QPushButton>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;

class TuneFromWindow : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        dropFiles({folder.write("chain.mtx", chainMatrixText(200))});
        named<CheckList>(window, "Candidates")->setChecked({"native", "eigen-cg"});
        choose("Solvers to tune", "The checked ones");
        type("Evidence folder", output.c_str());
    }

    std::filesystem::path output = folder / "tuned";
};

TEST_F(TuneFromWindow, AMatrixIsDroppedAndTunedAndItsBreakEvenPlotIsSaved) {
    type("Solves to tune for", "20");
    type("Time limit", "100");
    click("Tune");
    EXPECT_FALSE(named<QPushButton>(window, "Tune")->isEnabled());
    ASSERT_TRUE(campaignEnds());
    ASSERT_EQ(outcome->exitCode, 0) << problem();
    EXPECT_EQ(window.findChild<ViewTabs*>()->viewName(), "table:ranking");
    EXPECT_THAT(labelText("headlines"), HasSubstr("the set-up and 20 solves"));

    const std::vector<RankedVariant> ranking = rankingOf(readEvidence(output));
    const Screening& winner = winnerOf(ranking)->screening;
    click("Copy recipe");
    EXPECT_EQ(clipboard(), winner.recipe);
    EXPECT_EQ(window.size(), QSize(1280, 720));

    click("Break-even plot");
    answerDialogWith(folder / "plot.svg");
    click("Save");
    EXPECT_THAT(wordsInSvg(folder / "plot.svg"),
                ::testing::AllOf(HasSubstr(" wins for "), HasSubstr(winner.variant.name)));
    const Exit exit = runGui(
        {output.c_str(), "--export", "break-even", "--output", (folder / "plot.png").c_str()});
    EXPECT_EQ(exit.code, 0) << exit.err;
}

TEST_F(TuneFromWindow, IfNoSolverFinishesThePlanSaysSo) {
    type("More options", "--maxiter 1");
    click("Tune");
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(outcome->exitCode, 1);
    EXPECT_THAT(problem(), HasSubstr("No solver finished"));
    EXPECT_TRUE(named<QPushButton>(window, "Tune")->isVisible());
}

TEST_F(TuneFromWindow, CancellingTheTrialsLeavesNothing) {
    click("Tune");
    click("Cancel");
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(labelText("status"), "Cancelled before anything was saved.");
    EXPECT_EQ(problem(), "");
}

TEST_F(TuneFromWindow, ACancelledConfirmationIsResumed) {
    QObject::connect(
        window.findChild<CampaignRunner*>(), &CampaignRunner::saved, &window,
        [this] { click("Cancel"); }, Qt::SingleShotConnection);
    click("Tune");
    ASSERT_TRUE(campaignEnds());
    ASSERT_TRUE(outcome->cancelled);
    outcome.reset();
    click("Resume");
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(outcome->exitCode, 0) << problem();
    EXPECT_EQ(readEvidence(output).state, CampaignState::Complete);
}

} // namespace
} // namespace solverscope::test
