#include "app/gui/pages/plan/plan_page.hpp"
#include "profiler/system/shell_words.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/controls/check_list.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

namespace solverscope::test {
namespace {

using ::testing::ElementsAre;

class Planning : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        click("Plan");
        choose("Preset", "quick");
    }

    /// The copied command, between the preset's option and the output's.
    std::vector<std::string> copiedOptions() {
        click("Copy command");
        const auto words = splitWords(QGuiApplication::clipboard()->text().toStdString());
        return {words.begin() + 3, words.end() - 2};
    }
};

TEST_F(Planning, AnUntouchedPresetNeedsNoOtherOption) {
    for (const Preset& preset : presets()) {
        choose("Preset", preset.plan.name.c_str());
        EXPECT_THAT(copiedOptions(), ElementsAre(preset.plan.name));
    }
}

TEST_F(Planning, EachChangeAppearsInTheCommand) {
    const auto matrix = folder.write(std::string("a,") + kAwkwardName + ".mtx", "");
    clickItem("Cases", "dense-1024");
    clickItem("Cases", "poisson-32");
    type("Another case", matrix.c_str());
    click("Scopes: session");
    click("GPU modes: host");
    click("Preconditioners: none");
    click("CPU kernels: unfused");
    type("Rounds", "12");
    type("Passes", "4");
    click("Also record, outside timing: captures");
    EXPECT_THAT(copiedOptions(),
                ::testing::ElementsAreArray<std::string>(
                    {"quick", "--cases", "dense-256", "--cases", matrix, "--scopes", "api,prepared",
                     "--modes", "host,device", "--preconditioners", "none,jacobi", "--fused",
                     "true,false", "--rounds", "12", "--passes", "4", "--no-capture"}));
}

TEST_F(Planning, AnAbNamesItsWorkersAndItsRules) {
    choose("Preset", "cpu");
    choose("Kind", "A/B of two workers");
    click("Also record, outside timing: residuals");
    EXPECT_THAT(copiedOptions(), ElementsAre("cpu", "--history", "--self-test"));
    type("Current", "new/worker");
    EXPECT_FALSE(named<QPushButton>(window, "Run")->isEnabled());
    type("Baseline", "old/worker -x");
    type("Budget", "2");
    click("Simultaneous");
    EXPECT_THAT(copiedOptions(),
                ElementsAre("cpu", "--history", "--baseline", "old/worker -x", "--current",
                            "new/worker", "--max-regression", "0.02", "--no-simultaneous"));
    EXPECT_EQ(window.size(), QSize(1280, 720));
}

TEST_F(Planning, FittedRoundsKeepTheRestOfAPreset) {
    choose("Preset", "cpu");
    type("Rounds", "0");
    click("Copy command");
    EXPECT_THAT(clipboard(), ::testing::StartsWith(
                                 "solverscope run --cases dense-64,dense-256,dense-1024,dense-2048 "
                                 "--candidates native,numpy,torch "
                                 "--scopes api,prepared --preconditioners none,jacobi --fused "
                                 "true,false --atol 1e-12 --maxiter 2000 "
                                 "--residual-refresh 50 --output"));
}

TEST_F(Planning, FurtherOptionsAreSplitAsByAShell) {
    type("More options", "--rtol 1e-10 --worker 'my worker'");
    EXPECT_THAT(copiedOptions(), ElementsAre("quick", "--rtol", "1e-10", "--worker", "my worker"));
    type("More options", "--worker 'unclosed");
    EXPECT_FALSE(named<QPushButton>(window, "Run")->isEnabled());
}

TEST_F(Planning, WhatCannotRunIsRefused) {
    type("Another case", "dense-sixty");
    EXPECT_THAT(copiedOptions(), ElementsAre("quick"));
    click("Preconditioners: jacobi");
    EXPECT_FALSE(named<QPushButton>(window, "Run")->isEnabled());
    click("Preconditioners: none");
    EXPECT_TRUE(named<QPushButton>(window, "Run")->isEnabled());
}

TEST_F(Planning, OnlyOfferedOrCheckedPreconditionersAreListed) {
    const auto* none = named<QAbstractButton>(window, "Preconditioners: none");
    EXPECT_TRUE(none->isVisible());
    auto* page = window.findChild<PlanPage*>();
    page->showOffer({{.name = "native", .preconditioners = {kJacobi}}});
    EXPECT_FALSE(none->isVisible());
    page->showOffer({{.name = "native", .preconditioners = {kNoPreconditioner}}});
    EXPECT_TRUE(none->isVisible());
    EXPECT_TRUE(named<QAbstractButton>(window, "Preconditioners: jacobi")->isVisible());
}

TEST_F(Planning, CandidatesAreDescribedOnceTheMachineHasBeenAsked) {
    auto* list = named<CheckList>(window, "Candidates");
    const QStringList before = list->checked();
    ASSERT_TRUE(eventually([&] { return list->entry("native")->text().contains("CPU native"); }));
    EXPECT_THAT(list->checked(), ::testing::UnorderedElementsAreArray(before));
    EXPECT_THAT(list->entry("torch-cuda")->text().toStdString(),
                ::testing::HasSubstr("GPU control\n"));
}

} // namespace
} // namespace solverscope::test
