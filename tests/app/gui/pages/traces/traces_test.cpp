#include "profiler/trace/record/losses.hpp"
#include "tests/app/gui/pages/traces/traces_journey.hpp"
#include "widgets/chart/chart_view.hpp"

#include <QListWidget>
#include <QPushButton>
#include <QTextEdit>

namespace solverscope::test {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::HasSubstr;

TEST_F(TracesJourney, OpenTwoSelectARangeAndReadTheDiff) {
    answerDialogWith(wasteful.toStdString());
    click("Open traces");
    awaitTraces();
    showTab("Statistics");
    choose("Table of the statistics", "calls");
    EXPECT_EQ(cell("cudaMalloc", "Count"), "6");
    drop({frugal});
    showTab("Diff");
    EXPECT_EQ(cell("cudaMalloc", "Change"), "removed");
    EXPECT_EQ(cell("cudaStreamSynchronize", "Count A"), "10");
    EXPECT_EQ(cell("cudaStreamSynchronize", "Count B"), "2");

    type("Repetition", "2");
    awaitTraces();
    EXPECT_EQ(timeline.sliceOf(occurrence(0, "repetition", 2)).startNs, 0);
    EXPECT_EQ(timeline.sliceOf(occurrence(1, "repetition", 2)).startNs, 0);

    // From before the repetition to the end of A's third iteration in it.
    const QPoint from(view.scale().left + 2, 30);
    const QPoint to(view.boxOf(occurrence(0, "iteration", 13)).right(), 30);
    QTest::mousePress(view.viewport(), Qt::LeftButton, {}, from);
    QTest::mouseMove(view.viewport(), to);
    QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, to);
    awaitTraces();
    EXPECT_THAT(labelText("traceSummary"), HasSubstr("Totals over a window"));
    choose("Table of the diff", "counts");
    EXPECT_EQ(cell("launch", "A"), "9");
    EXPECT_EQ(cell("stream_sync", "A"), "3");
    EXPECT_EQ(cell("malloc", "B"), "0");
    const std::vector<ChartMark> bars = marksOf(page.findChild<ChartView*>()->chart());
    EXPECT_EQ(bars.at(0).value, 2);
    EXPECT_EQ(bars.at(1).value, 0);

    view.setFocus();
    QTest::keyClick(&view, Qt::Key_Escape);
    awaitTraces();
    EXPECT_EQ(cell("launch", "A"), "30");
    pick("Arrange", "Compare with B: frugal.sstrace");
    awaitTraces();
    EXPECT_EQ(cell("malloc", "B"), "2");
    pick("Arrange", "Close all");
    EXPECT_FALSE(view.isVisible());
}

TEST_F(TracesJourney, AFindingAndASearchShowTheirEvents) {
    drop({frugal, wasteful});
    showTab("Findings");
    auto* list = named<QListWidget>(page, "Findings");
    QListWidgetItem* finding =
        list->findItems("^B:.*[Aa]llocat.*", Qt::MatchRegularExpression).value(0);
    ASSERT_NE(finding, nullptr);
    view.setView({150'000, 151'000});
    list->scrollToItem(finding);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(finding).center());
    awaitTraces();
    EXPECT_EQ(timeline.traces[0].highlight, nullptr);
    EXPECT_THAT(highlighted(1),
                AllOf(::testing::SizeIs(12), Each(::testing::AnyOf("cudaMalloc", "cudaFree"))));
    EXPECT_TRUE(view.viewport()->rect().contains(view.boxOf(timeline.selected.value())));
    EXPECT_EQ(labelText("foundCount"), "1 of 12");

    QTest::keyClick(&window, Qt::Key_F, Qt::ControlModifier);
    QTest::keyClicks(QApplication::focusWidget(), "streamSYNC");
    awaitTraces();
    EXPECT_TRUE(list->selectedItems().isEmpty());
    EXPECT_THAT(highlighted(0), AllOf(::testing::SizeIs(6), Each("cudaStreamSynchronize")));
    EXPECT_EQ(labelText("foundCount"), "36 found");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    EXPECT_EQ(labelText("foundCount"), "7 of 36");
    click("Previous found");
    EXPECT_EQ(timeline.selected->trace, 0);
    EXPECT_EQ(labelText("eventName"), "cudaStreamSynchronize");

    view.setFocus();
    QTest::keyClick(&view, Qt::Key_Z);
    EXPECT_EQ(timeline.sliceOf(timeline.selected.value()).startNs, 0);
    click("Show all events");
    EXPECT_EQ(timeline.traces[1].highlight, nullptr);
}

TEST_F(TracesJourney, ACorruptFileIsReportedAndThePageCarriesOn) {
    const std::string whole = readText(wasteful.toStdString());
    const QString cut = folder.write("cut.sstrace", whole.substr(0, whole.size() / 2)).c_str();
    drop({cut});
    EXPECT_THAT(problem(), HasSubstr("cut.sstrace"));
    EXPECT_FALSE(view.isVisible());

    drop({cut, wasteful});
    EXPECT_THAT(problem(), HasSubstr("cut.sstrace"));
    page.open({{cut}});
    awaitTraces();
    ASSERT_EQ(timeline.traces.size(), 1);
    drop({frugal});
    EXPECT_EQ(problem(), "");
    showTab("Diff");
    EXPECT_EQ(cell("cudaMalloc", "Count A"), "2");
}

TEST_F(TracesJourney, HealthAndWarningsStayInSightAndLoadingCanBeStopped) {
    Trace lossy = inventTrace(kFrugalSolver);
    lossy.addLoss(loss::kDroppedRecords, 17);
    page.open({{wasteful, kAwkwardName, "recorded on another GPU"},
               {saveTrace(folder, "lossy.sstrace", lossy)}});
    awaitTraces();
    EXPECT_EQ(named<QPushButton>(page, "Trace health")->text(), "✕ Unhealthy: B  ▲ Warning: A");
    EXPECT_THAT(timeline.traces[1].health.toStdString(), HasSubstr("dropped records"));
    click("Trace health");
    EXPECT_THAT(named<QTextEdit>(page, "Health of the traces")->toPlainText().toStdString(),
                AllOf(HasSubstr(kAwkwardName), HasSubstr("another GPU"), HasSubstr("UNHEALTHY")));
    answerDialogWith(folder / "shown.png");
    click("Save");
    EXPECT_THAT(QImage((folder / "shown.png").c_str()).text("Description").toStdString(),
                AllOf(HasSubstr("another GPU"), HasSubstr("UNHEALTHY")));

    page.open({{frugal}});
    named<QPushButton>(page, "Stop loading or counting")->click();
    EXPECT_FALSE(page.busy());
    page.add({{frugal}}); // Runs after the stopped job, which has had its chance by then.
    awaitTraces();
    EXPECT_EQ(timeline.traces.size(), 3);
}

} // namespace
} // namespace solverscope::test
