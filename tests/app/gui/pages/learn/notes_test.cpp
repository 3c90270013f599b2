#include "app/gui/pages/learn/notes_file.hpp"
#include "solverscope/error.hpp"
#include "tests/app/gui/exports.hpp"
#include "tests/app/gui/pages/traces/traces_journey.hpp"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace solverscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Notes : public TracesJourney {
protected:
    void bookmark(const QString& title, const QString& note) {
        QTimer::singleShot(0, &window, [title, note] {
            const QWidget& dialog = *QApplication::activeModalWidget();
            named<QLineEdit>(dialog, "Title")->setText(title);
            named<QPlainTextEdit>(dialog, "Note")->setPlainText(note);
            named<QPushButton>(dialog, "Add")->click();
        });
        click("Bookmark");
        settle();
        awaitTraces();
    }

    std::string mistakeIn(const std::string& text) {
        try {
            readNotesFile(folder.write("a.md", text).c_str());
        } catch (const Error& error) {
            return error.what();
        }
        return "none";
    }

    QString stored = (fixtures() / "version-2/notes.md").c_str();
};

TEST_F(Notes, ABookmarkBringsAColleagueToTheSameViewAndLayout) {
    drop({wasteful, frugal});
    view.setView({20'000, 90'000});
    view.changeRow({1, 0}, [](RowChoice& row) { row.hidden = true; });
    const Timeline saved = timeline;
    bookmark("Look <here>", "## No step\n```view\n<img src=x> **bold**");
    showTab("Histogram");
    named<BoxView>(page, "Histogram")->setFocus();
    bookmark("Second", "");
    EXPECT_THAT(readText(folder / "wasteful-notes.md"), Not(HasSubstr(folder.path().string())));

    const TempDir colleague;
    std::filesystem::copy(folder.path(), colleague.path());
    pick("Arrange", "Close all");
    window.openPaths({(colleague / "wasteful-notes.md").c_str()});
    settle();
    ASSERT_EQ(timeline.traces.size(), 2) << problem();
    EXPECT_EQ(timeline.view, saved.view);
    EXPECT_EQ(timeline.traces[1].rows, saved.traces[1].rows);
    EXPECT_EQ(timeline.traces[1].warning, "");
    EXPECT_THAT(labelText("lessonPlace"), HasSubstr("1 of 2"));
    EXPECT_THAT(labelText("lessonText"), AllOf(HasSubstr("&lt;img"), HasSubstr("font-weight:700")));
    click("Next");
    settle();
    EXPECT_TRUE(named<BoxView>(page, "Histogram")->isVisible());

    std::filesystem::copy_file(wasteful.toStdString(), colleague / "frugal.sstrace",
                               std::filesystem::copy_options::overwrite_existing);
    click("Back");
    settle();
    EXPECT_THAT(timeline.traces[1].warning.toStdString(), HasSubstr("not the file"));
}

TEST_F(Notes, AStoredFileOpensWholeHoweverItWasSaved) {
    const Lesson lesson = readNotesFile(stored);
    ASSERT_EQ(lesson.ownSteps.size(), 3);
    EXPECT_EQ(lesson.title, "A lesson of one's own");
    EXPECT_EQ(lesson.ownSteps[1].choices.at(1).reply, "They hold it up.");
    window.openPaths({stored});
    settle();
    const Scene shown = window.scene();
    EXPECT_EQ(shown.tab, "flame");
    EXPECT_EQ(shown.traceChoice.view, TimeSlice(0, 1'500'000));
    EXPECT_TRUE(shown.traceChoice.colourByName);
    EXPECT_TRUE(timeline.traces.at(0).rows.at(3).hidden);
    EXPECT_EQ(timeline.traces[0].warning, "");
    EXPECT_EQ(mistakeIn("\xef\xbb\xbf\r\n## A\r\n\r\n  ``` View\r\nfrugal.sstrace\r\n```\r\n"),
              "none");
}

TEST_F(Notes, AMistakeIsReportedWithItsLineAndNothingCanBeRun) {
    const std::string start = "# Title\n\n## Step\n```view\n";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"Just prose", "a.md:1: there is no step"},
             {"\n## Step\ntext", "a.md:2: the first step needs"},
             {start + "frugal.sstrace", "a.md:4: this block is never closed"},
             {start + "absent.json\n```", "a.md:5: there is no 'absent.json'"},
             {start + "frugal.sstrace --show scopes\n```", "a.md:5: this view needs an evidence"},
             {start + "frugal.sstrace --show plan\n```", "a.md:5: --show"},
             {start + "frugal.sstrace --run quick\n```", "a.md:5: The following argument"},
             {start + "frugal.sstrace --export timeline --output x.png\n```",
              "a.md:5: The following arg"},
             {start + "frugal.sstrace '\n```", "a.md:5: "},
             {start + "frugal.sstrace\n```\n- [ ] No", "a.md:3: no answer"}}) {
        EXPECT_THAT(mistakeIn(text), HasSubstr(message));
    }
    const std::string readme = folder.write("README.md", "## Install\n\nText.\n");
    EXPECT_THROW(appendStep(readme.c_str(), "A", "", {.traces = {{frugal}}}), Error);
    EXPECT_EQ(readText(readme), "## Install\n\nText.\n");
}

TEST_F(Notes, SlidesHaveAPageForEachStepWithOrWithoutADisplay) {
    const auto pages = [](const std::filesystem::path& file) {
        return QByteArray::fromStdString(readText(file)).count("/Type /Page\n");
    };
    const Exit exit =
        runGui({stored, "--export", "slides", "--output", (folder / "own.pdf").c_str()});
    ASSERT_EQ(exit.code, 0) << exit.err;
    EXPECT_EQ(pages(folder / "own.pdf"), 3);

    window.startLesson(lessonNamed("launches"));
    settle();
    answerDialogWith(folder / "launches.pdf");
    click("Slides");
    settle();
    EXPECT_EQ(pages(folder / "launches.pdf"), 4);
}

} // namespace
} // namespace solverscope::test
