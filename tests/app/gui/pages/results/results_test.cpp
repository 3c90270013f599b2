#include "app/gui/jobs/results_loader.hpp"
#include "app/gui/pages/results/results_page.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/chart/chart_view.hpp"
#include "widgets/style/theme.hpp"
#include "widgets/table/table_view.hpp"

#include <QAbstractButton>
#include <QClipboard>
#include <QDialog>
#include <QDropEvent>
#include <QGuiApplication>
#include <QLabel>
#include <QMimeData>
#include <QTableView>
#include <QTest>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;

class OpenEvidence : public WindowFixture {
protected:
    std::filesystem::path quick =
        saveEvidence(inventEvidence(sixCandidatePlan()), folder / "quick");
};

TEST_F(OpenEvidence, TheDialogOpensAFolderWhoseViewsAllFitASmallScreen) {
    answerDialogWith(quick);
    click("Open");
    waitForResults();
    EXPECT_THAT(labelText("headlines"), HasSubstr("All 54 rows passed the gate."));
    EXPECT_THAT(labelText("headlines"), HasSubstr("Could not run: jax-cg."));
    EXPECT_EQ(marksOf(chart()).size(), 54);
    type("Filter", "dense");
    for (const char* tab : {"Ratios", "Scaling", "Rounds", "Convergence", "Lifecycle", "Tables"}) {
        clickTab(tab);
        QCoreApplication::processEvents();
        EXPECT_EQ(window.size(), QSize(1280, 720)) << tab;
    }
}

TEST_F(OpenEvidence, ADroppedFolderOpens) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(quick.c_str())});
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &enter);
    QCoreApplication::sendEvent(&window, &drop);
    waitForResults();
    EXPECT_EQ(marksOf(chart()).size(), 54);
}

TEST_F(OpenEvidence, ACorruptFolderIsReportedAndTheWindowCarriesOn) {
    open(quick);
    std::filesystem::create_directory(folder / kAwkwardName);
    folder.write(std::string(kAwkwardName) + "/manifest.json", "{\"format\": ");
    open(folder / kAwkwardName);
    EXPECT_THAT(problem(), HasSubstr(std::string(kAwkwardName) + "/manifest.json"));
    EXPECT_EQ(marksOf(chart()).size(), 54);
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        EXPECT_TRUE(label->text().isEmpty() || label->textFormat() == Qt::PlainText);
    }

    folder.write("quick/blocks/0000.json", "damaged");
    open(quick);
    EXPECT_EQ(problem(), "");
    EXPECT_THAT(labelText("headlines"), HasSubstr("Damaged"));
}

TEST_F(OpenEvidence, AnotherReferenceChangesThePlotAndTheHeadlines) {
    open(quick);
    clickTab("Ratios");
    EXPECT_EQ(chart().groups[1].heading, "CPU · jacobi/fused · against torch");
    choose("Reference", "Reference: numpy");
    waitForResults();
    ASSERT_EQ(chart().groups.size(), 2);
    EXPECT_EQ(chart().groups[0].heading, "CPU · jacobi/fused · against numpy");
    EXPECT_THAT(labelText("headlines"), ::testing::Not(HasSubstr("torch")));
}

TEST_F(OpenEvidence, ATableIsCopiedAndSaved) {
    open(quick);
    clickTab("Tables");
    pick("Copy", "CSV");
    EXPECT_THAT(clipboard(), HasSubstr(",true_residual,"));
    choose("Table", "Losses");
    pick("Copy", "Markdown");
    EXPECT_THAT(clipboard(), HasSubstr("| 1.500 |"));
    pick("Copy", "Image");
    ASSERT_TRUE(eventually([] { return !QGuiApplication::clipboard()->image().isNull(); }));
    EXPECT_THAT(QGuiApplication::clipboard()->image().text("Description").toStdString(),
                HasSubstr("SHA-256"));
    answerDialogWith(folder / "losses.svg");
    click("Save");
    EXPECT_THAT(readText(folder / "losses.svg"), HasSubstr(">1.500<"));
    answerDialogWith(folder / "losses.gif");
    click("Save");
    EXPECT_THAT(refusal, HasSubstr("unknown extension"));
}

TEST_F(OpenEvidence, AFilteredTableIsCopiedWithItsColumnsAndWhatItHides) {
    open(quick);
    type("Filter", "DENSE -cuda");
    pick("Scope", "api");
    EXPECT_EQ(marksOf(chart()).size(), 2 * 3 * 2);
    clickTab("Tables");
    pick("Candidate", "native", Qt::ControlModifier);
    pick("Columns", "Case", Qt::ControlModifier);
    pick("Columns", "Median (ms)");
    pick("Copy", "CSV");
    EXPECT_THAT(QString::fromStdString(clipboard()).simplified().toStdString(),
                ::testing::MatchesRegex("case,median_ms( dense-(256|1024),1(.0)?){4}"));
    pick("Copy", "LaTeX");
    EXPECT_THAT(clipboard(), HasSubstr("Filtered: 50 of 54 rows are hidden, with 9 losses."));
    EXPECT_THAT(clipboard(), HasSubstr("dense-256 & 1.000 \\\\"));
    pick("Copy", "The command that exports it");
    EXPECT_THAT(clipboard(), HasSubstr("--export table:medians --filter 'DENSE -cuda' --hide "));
    EXPECT_THAT(clipboard(), HasSubstr("scope=api"));
    click("Clear");
    clickTab("Scopes");
    EXPECT_EQ(marksOf(chart()).size(), 54);
}

TEST_F(OpenEvidence, TheLegendAndTheLossesButtonFilterEveryView) {
    open(quick);
    auto* view = named<ChartView>(window, "Time per solve");
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->legendEntryOf("numpy").center());
    EXPECT_EQ(chart().hiddenCandidates, QStringList{"numpy"});
    EXPECT_EQ(marksOf(chart()).size(), 45);
    clickTab("Scaling");
    EXPECT_EQ(marksOf(chart()).size(), 45);
    QTest::keyClick(view, static_cast<char>('1' + chart().candidates.indexOf("numpy")));
    click("Losses");
    EXPECT_EQ(marksOf(chart()).size(), 18) << "the api scope's natives, and what they lost to";
    clickTab("Ratios");
    EXPECT_THAT(chart().caption.toStdString(),
                HasSubstr("24 of 36 rows are hidden, with 0 losses"));
}

TEST_F(OpenEvidence, APlotAndATableShareTheirSelection) {
    open(quick);
    clickMark("numpy on dense-256 (session");
    clickTab("Tables");
    auto* grid = named<QTableView>(window, "Medians");
    const QModelIndexList rows = grid->selectionModel()->selectedRows();
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows[0].siblingAtColumn(1).data().toString(), "numpy");
    EXPECT_EQ(rows[0].siblingAtColumn(2).data().toString(), "session");
    QTest::mouseClick(grid->viewport(), Qt::LeftButton, Qt::ControlModifier,
                      grid->visualRect(grid->model()->index(0, 0)).center());
    clickTab("Ratios");
    EXPECT_EQ(named<QAbstractButton>(window, "Explain")->text(), "Explain 2");
}

TEST_F(OpenEvidence, ASecondFolderIsOverlaid) {
    open(quick);
    answerDialogWith(saveEvidence(inventEvidence(sixCandidatePlan()), folder / "other"));
    click("Overlay");
    waitForResults();
    EXPECT_EQ(chart().groups[0].lanes.mid(0, 3),
              (QStringList{"[1] native", "[2] native", "[1] numpy"}));
    pick("Evidence", "quick");
    EXPECT_THAT(marksOf(chart()),
                ::testing::AllOf(::testing::SizeIs(54),
                                 ::testing::Each(::testing::Field(&ChartMark::folder, 2))));
}

TEST_F(OpenEvidence, TheViewAndItsColumnsAreRemembered) {
    open(quick);
    clickTab("Tables");
    choose("Table", "Cases");
    pick("Columns", "nnz", Qt::ControlModifier);
    window.close();
    MainWindow next;
    next.restoreLayout();
    next.openEvidence({quick.c_str()});
    const ResultsPage& page = *next.findChild<ResultsPage*>();
    ASSERT_TRUE(eventually([&] { return !page.loading(); }));
    EXPECT_THAT(page.findChild<TableView*>()->choice().columns, ::testing::ElementsAre("nnz"));
}

TEST_F(OpenEvidence, AQuestionMarkListsTheKeys) {
    QTest::keyClick(&window, '?');
    QStringList texts;
    for (const QLabel* label : named<QDialog>(window, "Keys")->findChildren<QLabel*>()) {
        texts << label->text();
    }
    EXPECT_THAT(texts, ::testing::IsSupersetOf({"Ctrl+E, Enter", "Next found"}));
}

TEST_F(OpenEvidence, TheThemeChangesAndIsRemembered) {
    open(quick);
    for (const Theme& theme : {darkTheme(), lightTheme()}) {
        QTest::keyClick(&window, Qt::Key_T, Qt::ControlModifier);
        QCoreApplication::processEvents();
        EXPECT_EQ(window.grab().toImage().pixelColor(1275, 300), theme.window);
        EXPECT_EQ(rememberedTheme().dark, theme.dark);
    }
}

TEST_F(OpenEvidence, OnlyTheLatestLoadIsDelivered) {
    ResultsLoader loader;
    QStringList titles;
    QObject::connect(&loader, &ResultsLoader::loaded,
                     [&](const auto& results) { titles << results->title; });
    const auto later = saveEvidence(inventEvidence(presetPlan("cpu")), folder / "later");
    loader.load({quick.c_str()});
    QTest::qSleep(200); // Lets the first job finish, so that its result is waiting in the queue.
    loader.load({later.c_str()});
    ASSERT_TRUE(eventually([&] { return !loader.busy(); }));
    EXPECT_EQ(titles.join(' '), "later");
}

} // namespace
} // namespace solverscope::test
