#include "app/gui/pages/results/results_page.hpp"
#include "app/gui/pages/results/view_tabs.hpp"
#include "app/gui/views/views.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/evidence/writer.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/app/gui/window_fixture.hpp"

#include <QPushButton>
#include <QTableView>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;

class CommandsInWindow : public WindowFixture {
protected:
    void run(const QString& baseline, const QString& current) {
        click("Plan");
        choose("Kind", "A/B of two commands");
        EXPECT_FALSE(named<QPushButton>(window, "Run")->isEnabled());
        type("Baseline command", baseline);
        type("Current command", current);
        type("Labels", "commit=abc 'note=two words'");
        type("Evidence folder", output.c_str());
        click("Run");
        ASSERT_TRUE(campaignEnds());
    }

    std::filesystem::path output = folder / "ab";
};

TEST_F(CommandsInWindow, AnAbRunsAndEveryViewTakesIt) {
    run("true", "sleep 0.05");
    EXPECT_EQ(window.findChild<ViewTabs*>()->viewName(), "forest");
    EXPECT_THAT(labelText("headlines"), HasSubstr("Verdict: regression"));
    EXPECT_EQ(window.size(), QSize(1280, 720));
    const Evidence evidence = readEvidence(output);
    EXPECT_EQ(evidence.campaign.labels.at("note"), "two words");
    EXPECT_EQ(marksOf(std::get<Chart>(buildView("scopes", {&evidence, 1}))).size(), 2U);
    EXPECT_THAT(std::get<Chart>(buildView("scaling", {&evidence, 1})).whenEmpty.toStdString(),
                HasSubstr("these are commands"));
    clickMark("sleep");
    click("Explain");
    ASSERT_TRUE(eventually([this] { return !problem().empty(); }));
    EXPECT_THAT(problem(), HasSubstr("no command is taken from evidence"));
}

TEST_F(CommandsInWindow, AFailureShowsItsLastOutput) {
    run("true", "sh -c 'echo out of luck; exit 3'");
    EXPECT_THAT(problem(), HasSubstr("exited with status 3. Its last output:\n    out of luck"));
}

TEST_F(CommandsInWindow, ACauseOpensTheTypicalTimelineOfEachSide) {
    const Campaign campaign{.candidates = {{kCommandCandidate}},
                            .schedule = {{}},
                            .ab = AbDesign{.tracedRuns = 3},
                            .commands = CommandDesign{"train"}};
    const Validation ran{.outputCheck = OutputCheck::Unchecked};
    {
        EvidenceWriter writer(output, campaign);
        for (const Side side : allValues<Side>()) {
            const CaseRun timed{.caseName = "train",
                                .measurements = {{kCommandCandidate, ran, {1000}}}};
            const Block block{.index = static_cast<int>(side), .cases = {timed}, .side = side};
            writer.addBlocks({&block, 1});
            for (const double ns : {1010.0, 990.0, 1000.0}) {
                writer.addCapture(
                    {.caseName = "train",
                     .candidate = kCommandCandidate,
                     .validation = ran,
                     .repetitions = 1,
                     .side = side,
                     .parts = {{TimeUse::Kernel, "gemm", 1, ns + 1000 * block.index}}},
                    encodeTrace({}));
            }
        }
    }
    std::vector<TraceSource> captures;
    QObject::connect(window.findChild<ResultsPage*>(), &ResultsPage::explained,
                     [&](const auto& found) { captures = found; });
    open(output);
    EXPECT_THAT(labelText("headlines"), HasSubstr("The first cause is the kernel gemm"));
    clickTab("Tables");
    choose("Table", "Causes");
    named<QTableView>(window, "Causes")->selectRow(0);
    click("Explain");
    ASSERT_TRUE(eventually([&] { return !captures.empty(); }));
    ASSERT_EQ(captures.size(), 2U);
    EXPECT_THAT(captures[0].path.toStdString(), HasSubstr("captures/0002"));
    EXPECT_THAT(captures[1].path.toStdString(), HasSubstr("captures/0005"));
}

TEST(TrendView, MarksTheChangeBetweenItsTwoRuns) {
    std::vector<Evidence> runs(
        6, inventEvidence(
               {.cases = {{"dense-64"}}, .candidates = {"native"}, .scopes = {Scope::Api}}));
    for (std::size_t i = 3; i < runs.size(); ++i) {
        runs[i].campaign.labels = {{"commit", std::to_string(i)}};
        for (Block& block : runs[i].blocks) {
            for (std::int64_t& ns : block.cases[0].measurements[0].nanoseconds) {
                ns *= 2;
            }
        }
    }
    const Chart chart = std::get<Chart>(buildView("trend", runs));
    EXPECT_EQ(marksOf(chart).size(), 6U);
    EXPECT_THAT(chart.groups.at(0).panels.at(0).guides,
                ::testing::ElementsAre(ChartGuide{Qt::Vertical, 3.5, "+100%: commit=3"}));
}

} // namespace
} // namespace solverscope::test
