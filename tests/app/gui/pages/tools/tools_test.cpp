#include "app/gui/pages/tools/tools.hpp"
#include "app/gui/scene/samples.hpp"
#include "profiler/evidence/reader.hpp"
#include "tests/app/gui/window_fixture.hpp"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;

class Tools : public WindowFixture {
protected:
    void take(const QString& title) {
        click("Tools");
        clickRow("Tool", title);
    }

    std::string printed() {
        EXPECT_TRUE(eventually([this] { return labelText("toolOutcome") != "Running…"; }));
        return named<QPlainTextEdit>(window, "Tool's output")->toPlainText().toStdString();
    }
};

TEST_F(Tools, EachSettingGetsAnOptionOfItsOwn) {
    take("Solve");
    named<QLineEdit>(window, "Case")->setText("poisson-8");
    named<QLineEdit>(window, "Settings")->setText("threshold=0.1 'options=-a -b'");
    EXPECT_EQ(named<QLineEdit>(window, "Tool's command line")->text(),
              "solverscope solve poisson-8 --set=threshold=0.1 '--set=options=-a -b'");
}

TEST_F(Tools, ASystemIsSolvedAndEachOutcomeIsNamed) {
    take("Solve");
    EXPECT_FALSE(named<QPushButton>(window, "Run the tool")->isEnabled());
    choose("Preconditioner", "jacobi");
    type("Case", "poisson-8");
    EXPECT_THAT(printed(), HasSubstr("converged"));
    EXPECT_EQ(labelText("toolOutcome"), "✓ Done");
    EXPECT_EQ(named<QLineEdit>(window, "Tool's command line")->text(),
              "solverscope solve poisson-8 --preconditioner=jacobi");
    type("More options", "--maxiter 2 --json");
    EXPECT_THAT(printed(), HasSubstr("max_iterations"));
    EXPECT_EQ(labelText("toolOutcome"), "✕ A negative result");
    answerDialogWith(folder / "out.json");
    click("Save output");
    EXPECT_THAT(readText(folder / "out.json"), ::testing::StartsWith("{"));
    type("Case", "--help; it's no file");
    EXPECT_THAT(printed(), HasSubstr("--help; it's no file"));
    EXPECT_EQ(labelText("toolOutcome"), "✕ It could not be done");
}

TEST_F(Tools, TheOpenEvidenceIsVerifiedAndReplayed) {
    open(samplePaths({"restarts"})[0].toStdString());
    take("Verify");
    click("Run the tool");
    printed();
    EXPECT_EQ(labelText("toolOutcome"), "✓ Done");

    take("Replay");
    type("New evidence", (folder / "again").c_str());
    ASSERT_TRUE(campaignEnds());
    EXPECT_EQ(outcome->exitCode, 0) << problem();
    EXPECT_EQ(readEvidence(folder / "again").state, CampaignState::Complete);
    EXPECT_EQ(window.scene().folders, QStringList((folder / "again").c_str()));
}

TEST_F(Tools, EveryFieldIsAnOptionOfItsCommand) {
    for (const Tool& tool : tools()) {
        take(tool.title);
        click("Help");
        const std::string help = printed();
        EXPECT_THAT(help, HasSubstr("Usage: solverscope " + tool.command.join(' ').toStdString()));
        for (const ToolField& field : tool.fields) {
            EXPECT_THAT(help, HasSubstr(field.option.toStdString()));
        }
    }
}

} // namespace
} // namespace solverscope::test
