#include "app/gui/jobs/launcher_choice.hpp"
#include "app/gui/window/program_dialog.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/controls/check_list.hpp"
#include "widgets/style/theme.hpp"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;

/// The remote machine is this one without a Python, behind a launcher that counts its uses.
class RunElsewhere : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        click("Plan");
        choose("Preset", "quick");
    }

    void TearDown() override { chooseLauncher({}); }

    [[nodiscard]] bool statusSays(const std::string& words) const {
        return eventually(
            [&] { return labelText("candidatesStatus").find(words) != std::string::npos; });
    }

    std::string uses = folder.write("uses", "");
    std::string launcher = joinWords(
        {"env", "SOLVERSCOPE_PYTHON=far-python", "sh", "-c", R"(echo >>"$0"; exec "$@")", uses});
    std::string program = programPath("solverscope");
};

TEST_F(RunElsewhere, TheRemoteMachineIsAskedAndMeasuresAndResumes) {
    type("Run on", R"x(sh -c 'echo "Permission denied (publickey,password)." >&2; exit 255')x");
    EXPECT_TRUE(statusSays("use a key in ssh-agent"));
    type("Its solverscope", program.c_str());
    type("Run on", launcher.c_str());
    auto* candidates = named<CheckList>(window, "Candidates");
    ASSERT_TRUE(
        eventually([&] { return candidates->entry("numpy")->text().contains("far-python"); }));
    EXPECT_EQ(windowSettings().value("launcher/command"), launcher.c_str());

    const std::filesystem::path output = folder / "it's far";
    for (const char* name : {"dense-256", "dense-1024"}) {
        clickItem("Cases", name);
    }
    type("Rounds", "2");
    type("Passes", "12");
    type("Evidence folder", output.c_str());
    click("Copy command");
    EXPECT_THAT(clipboard(),
                HasSubstr(joinWords({"--launcher", launcher, "--remote-program", program})));

    QObject::connect(
        window.findChild<CampaignRunner*>(), &CampaignRunner::saved, &window,
        [this] { click("Cancel"); }, Qt::SingleShotConnection);
    const std::size_t usesBefore = readText(uses).size();
    click("Run");
    ASSERT_TRUE(campaignEnds());
    ASSERT_TRUE(outcome->cancelled) << problem();
    EXPECT_EQ(readEvidence(output).state, CampaignState::Cancelled);

    outcome.reset();
    click("Resume");
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(outcome->exitCode, 0) << problem();
    EXPECT_EQ(readText(uses).size(), usesBefore + 2);
    EXPECT_EQ(readEvidence(output).blocks.size(), 36);
    EXPECT_EQ(labelText("headlines").find("unfinished"), std::string::npos);
    EXPECT_FALSE(marksOf(chart()).empty());
}

TEST_F(RunElsewhere, ToolsThatMeasureGoThereAndTheOthersStay) {
    type("Run on", "false");
    click("Tools");
    const auto* command = named<QLineEdit>(window, "Tool's command line");
    clickRow("Tool", "Check");
    EXPECT_EQ(command->text(), "solverscope doctor --launcher false");
    clickRow("Tool", "Verify");
    type("Evidence", "here");
    EXPECT_EQ(command->text(), "solverscope verify here");
}

TEST_F(RunElsewhere, AProgramIsTracedInAFolderOfTheRemoteMachine) {
    type("Run on", "false");
    click("Trace a program");
    auto* dialog = window.findChild<ProgramDialog*>();
    type("Working folder", "~/not here");
    type("Program", "python 'my model.py'");
    EXPECT_THAT(named<QLineEdit>(*dialog, "Command line")->text().toStdString(),
                ::testing::EndsWith(
                    "--launcher false --remote-folder '~/not here' -- python 'my model.py'"));
    EXPECT_TRUE(eventually([&] {
        return named<QPlainTextEdit>(*dialog, "Output")->toPlainText().contains("launcher 'false'");
    }));
}

} // namespace
} // namespace solverscope::test
