#include "app/gui/pages/plan/plan_page.hpp"
#include "profiler/evidence/documents.hpp"
#include "profiler/evidence/reader.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/controls/check_list.hpp"

#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class OwnSolvers : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        click("Plan");
    }

    void fill(const QString& field, const QString& text) {
        named<QLineEdit>(window, field)->setText(text);
    }

    std::string command() {
        click("Copy command");
        return clipboard();
    }

    void awaitOffer() {
        auto* list = named<CheckList>(window, "Candidates");
        ASSERT_TRUE(eventually([&] { return list->entry("native")->text().contains("CPU"); }));
    }

    void load(const Plan& plan) {
        answerDialogWith(folder.write("plan.json", encode(plan)));
        click("Load plan");
        ASSERT_EQ(problem(), "");
    }

    Plan twoVariants{.cases = {{"poisson-8"}},
                     .candidates = {},
                     .variants = {{"plain", "native"},
                                  {kOddName, "native", {{kPreconditionerSetting, kJacobi}}}},
                     .scopes = {Scope::Prepared},
                     .rtol = 1e-6,
                     .passes = 1,
                     .rounds = 4};

    static constexpr const char* kOddName = "<b>it's</b>";
};

TEST_F(OwnSolvers, ThePageOpensWithFittedRoundsAndTakesTheOtherOptions) {
    EXPECT_EQ(named<QSpinBox>(window, "Rounds")->text(), "Fitted");
    type("MPI launcher", "srun --mpi=pmix");
    click("Store no copies of inputs");
    EXPECT_THAT(
        command(),
        HasSubstr(
            "run --cases poisson-128 --candidates native,petsc,hypre,cholmod,pyamg --scopes "
            "prepared "
            "--preconditioners jacobi --no-inputs --mpi-launcher 'srun --mpi=pmix' --output"));
}

TEST_F(OwnSolvers, AVariantIsAddedThroughACheckedFormAndEditedAndRemoved) {
    awaitOffer();
    window.findChild<PlanPage*>()->showOffer(
        {{.name = "native"},
         {.name = "lib",
          .preconditioners = {"amg", "icc"},
          .ownPreconditioner = "amg",
          .settings = {{.name = "levels", .kind = SettingKind::Integer, .min = 0, .max = 9}}}});
    pick("Add yours", "A variant of a candidate…");
    const auto* keep = named<QPushButton>(window, "Keep variant");
    choose("Candidate of the variant", "lib");
    EXPECT_FALSE(keep->isEnabled());
    choose("Setting: preconditioner", "icc");
    fill("Setting: levels", "10");
    EXPECT_THAT(labelText("variantOutcome"), HasSubstr("a whole number from 0 to 9"));
    EXPECT_FALSE(keep->isEnabled());
    fill("Setting: levels", "2");
    click("Keep variant");
    EXPECT_THAT(command(),
                HasSubstr("--variant 'lib-icc-levels-2=lib,levels=2,preconditioner=icc'"));

    click("Edit");
    for (const char* unusable : {"native", "a,b", "a=b"}) {
        fill("Name of the variant", unusable);
        EXPECT_FALSE(keep->isEnabled()) << unusable;
    }
    fill("Name of the variant", "mine");
    fill("Setting: levels", "");
    choose("Role of the variant", "control");
    click("Keep variant");
    EXPECT_THAT(command(),
                HasSubstr("--variant 'mine=lib,preconditioner=icc,role=control' --scopes"));
    click("Remove");
    EXPECT_THAT(command(), Not(HasSubstr("--variant")));
}

TEST_F(OwnSolvers, TheFormHasTheSettingsThatTheMachineDeclares) {
    awaitOffer();
    pick("Add yours", "A variant of a candidate…");
    choose("Setting: preconditioner", "jacobi");
    EXPECT_EQ(labelText("variantOutcome"), "native-jacobi=native,preconditioner=jacobi");
}

TEST_F(OwnSolvers, APythonSolverCanBeThePlansOnlyCandidate) {
    pick("Add yours", "A Python solver…");
    fill("File or module", "my file.py");
    EXPECT_FALSE(named<QPushButton>(window, "Keep solver")->isEnabled());
    fill("Function", "solve");
    choose("Arrays", "CuPy, on the GPU");
    click("Keep solver");
    named<CheckList>(window, "Candidates")->setChecked({});
    EXPECT_THAT(command(), ::testing::AllOf(HasSubstr("--candidates solve "),
                                            HasSubstr("--solver 'my file.py:solve:cupy'")));
}

TEST_F(OwnSolvers, APlanIsLoadedSavedAndRunWhole) {
    const auto rhs = folder.write("b.txt", "1\n2\n3\n4\n");
    twoVariants.cases = {{"poisson-2"}, {"poisson-2", rhs, rhs}};
    load(twoVariants);
    EXPECT_THAT(command(),
                HasSubstr("run --plan " + (folder / "plan.json").string() + " --output"));
    answerDialogWith(folder / "saved.json");
    click("Save plan");
    EXPECT_EQ(readPlan(folder / "saved.json"), twoVariants);

    // No option takes a plan's rounds away, so the command now has to say everything.
    type("Rounds", "0");
    EXPECT_THAT(command(), Not(HasSubstr("--plan")));
    type("Evidence folder", (folder / "run").c_str());
    click("Run");
    ASSERT_TRUE(campaignEnds());
    ASSERT_EQ(outcome->exitCode, 0) << problem();
    const Plan ran = readEvidence(folder / "run").campaign.plan;
    EXPECT_EQ(ran.variants, twoVariants.variants);
    EXPECT_TRUE(ran.candidates.empty());
    EXPECT_EQ(ran.rtol, 1e-6);
    EXPECT_FALSE(ran.rounds);
    EXPECT_FALSE(ran.cases.at(0).rhs);
    EXPECT_TRUE(ran.cases.at(1).rhs && ran.cases.at(1).x0);
}

TEST_F(OwnSolvers, AFileThatIsNoPlanSaysSo) {
    answerDialogWith(folder.write("notes.json", "[]"));
    click("Load plan");
    EXPECT_THAT(problem(), HasSubstr("notes.json"));
}

TEST_F(OwnSolvers, AnAbOfTwoVariantsEndsInAForestPlotThatNamesBoth) {
    load(twoVariants);
    choose("Kind", "A/B of two variants");
    choose("Phase", "the total");
    type("Time limit of the A/B", "1");
    named<QSpinBox>(window, "Solves in the total")->setValue(7);
    EXPECT_THAT(command(),
                ::testing::AllOf(HasSubstr("--baseline-variant 'plain=native' --current-variant"),
                                 HasSubstr("--phase total --solves 7")));
    click("Scopes: api");
    EXPECT_FALSE(named<QPushButton>(window, "Run")->isEnabled());
    click("Scopes: api");
    EXPECT_EQ(window.size(), QSize(1280, 720));
    click("Run");
    ASSERT_TRUE(campaignEnds());
    ASSERT_EQ(problem(), "");
    EXPECT_TRUE(chart().groups.at(0).heading.startsWith(QString(kOddName) + " (B) over plain (A)"));
    clickMark(kOddName);
    EXPECT_EQ(named<QPushButton>(window, "Explain")->text(), "Explain 2");
}

} // namespace
} // namespace solverscope::test
