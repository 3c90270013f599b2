// The questions that an engineer asks of real traces, each from the moment that the file is open.

#include "app/gui/pages/traces/source_editor.hpp"
#include "app/gui/scene/samples.hpp"
#include "app/gui/scene/scene_figure.hpp"
#include "app/gui/traces/short_names.hpp"
#include "tests/app/gui/pages/traces/traces_journey.hpp"
#include "widgets/timeline/event_text.hpp"

#include <QHeaderView>
#include <QListWidget>

namespace solverscope::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::HasSubstr;

class Investigation : public TracesJourney {
protected:
    void SetUp() override {
        TracesJourney::SetUp();
        window.resize(1366, 768);
    }

    [[nodiscard]] QStringList details() const {
        const auto* list = named<QListWidget>(page, "Details of the event");
        QStringList lines;
        for (int i = 0; list->isVisible() && i < list->count(); ++i) {
            lines << list->item(i)->text();
        }
        return lines;
    }

    [[nodiscard]] bool inSight(const QString& picture, const QString& words) const {
        const auto* boxes = named<BoxView>(page, picture);
        return boxes->isVisible() && box(picture, words).rect.bottom() < boxes->height();
    }

    QString before = samplePaths({"traces/pytorch-before.json.gz"}).front();
    QString after = samplePaths({"traces/pytorch-after.json.gz"}).front();
};

TEST_F(Investigation, TheLongestGapsCauseIsInSightAndOneClickGoesThere) {
    drop({before});
    EXPECT_TRUE(inSight("Summary", "Longest gap, 554 µs: Host work, 'Optimizer.step#Adam.step'"));
    clickBox("Summary", "Longest gap");
    ASSERT_TRUE(timeline.pointedAt);
    EXPECT_NEAR(timeline.pointedAt->lengthNs(), 554'000, 500);
    EXPECT_LT(timeline.view.lengthNs(), 2 * timeline.pointedAt->lengthNs());
    EXPECT_THAT(details(), Contains("in Optimizer.step#Adam.step"));
}

TEST_F(Investigation, TheOperatorBehindTheTopKernelIsInSightAndInItsDetails) {
    drop({before});
    ASSERT_TRUE(inSight("Summary", "Top kernel"));
    const QString operation =
        box("Summary", "Top kernel").label.section(", from ", 1).section(": ", 0, 0);
    EXPECT_TRUE(operation.startsWith("aten::"));
    clickBox("Summary", "Top kernel");
    EXPECT_THAT(details(), Contains("Operator: " + operation));
    EXPECT_THAT(details().join('\n').toStdString(), HasSubstr("Grid ["));
    EXPECT_TRUE(named<BoxView>(page, "The event among its kernel's launches")->isVisible());
}

TEST_F(Investigation, TheSlowRankIsNamedAndTwoClicksPutTheRanksOnOneClock) {
    drop(samplePaths({"traces/ranks"}));
    EXPECT_THAT(labelText("traceSummary"), HasSubstr("Rank 1 is the straggler"));
    EXPECT_EQ(timeline.traces.at(1).warning, "▲ straggler");
    showTab("Ranks");
    EXPECT_TRUE(inSight("Ranks", "Rank 1, straggler"));
    clickBox("Ranks", "nccl");
    // Both ranks ran on one machine, so their own clocks agree.
    EXPECT_NEAR(timeline.traces[1].originNs - timeline.traces[0].originNs, 0, 5e6);
}

TEST_F(Investigation, WhatChangedIsInSightWithBothGpusRows) {
    drop({before, after});
    EXPECT_THAT(labelText("traceSummary"),
                AllOf(HasSubstr("'ProfilerStep'"), HasSubstr("The difference lies in launches")));
    for (const std::size_t trace : {0, 1}) {
        const RowPlace& row = view.places().rows.at(trace);
        EXPECT_EQ(row.ref.trace, trace);
        EXPECT_TRUE(row.label.startsWith("GPU"));
        EXPECT_LT(row.strip.bottom(), view.viewport()->height());
    }
    showTab("Flame");
    EXPECT_THAT(box("Flame graph", "All").details.toStdString(), HasSubstr("−"));
}

TEST_F(Investigation, TheFlameGraphAndTheHistogramWorkFromTheKeyboard) {
    drop({before});
    showTab("Flame");
    auto* flame = named<BoxView>(page, "Flame graph");
    flame->setFocus();
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down}) {
        QTest::keyClick(flame, key);
    }
    const QString frame = flame->accessibleDescription();
    QTest::keyClick(flame, Qt::Key_Return);
    EXPECT_EQ(flame->picture().boxes.front().details, frame);
    QTest::keyClick(flame, Qt::Key_Down);
    QTest::keyClick(flame, Qt::Key_Space);
    awaitTraces();
    EXPECT_FALSE(highlighted(0).empty());
    QTest::keyClick(flame, Qt::Key_Backspace);
    EXPECT_TRUE(flame->picture().boxes.front().details.startsWith("All"));

    showTab("Histogram");
    auto* histogram = named<BoxView>(page, "Histogram");
    histogram->setFocus();
    QTest::keyClick(histogram, Qt::Key_Right);
    const int launches = histogram->accessibleDescription().section(' ', 1, 1).toInt();
    QTest::keyClick(histogram, Qt::Key_Return);
    awaitTraces();
    EXPECT_GT(launches, 0);
    EXPECT_EQ(std::ssize(highlighted(0)), launches);
}

TEST_F(Investigation, ARowMarksItsEventsAndAnEventFindsItsRow) {
    drop({wasteful});
    showTab("Statistics");
    type("Filter the table", "-update -direction");
    auto* grid = page.findChild<QTableView*>();
    ASSERT_EQ(grid->model()->rowCount(), 1);
    EXPECT_EQ(grid->model()->index(0, 0).data(), "multiply");
    grid->selectRow(0);
    awaitTraces();
    const std::string whole = "void cg::multiply<double>(int, double const*, double*)";
    EXPECT_THAT(highlighted(0), AllOf(::testing::SizeIs(30), Each(whole)));
    grid->setFocus();
    QTest::keySequence(grid, QKeySequence::Copy);
    EXPECT_THAT(clipboard(), HasSubstr(whole));

    grid->horizontalHeader()->resizeSection(0, 333);
    view.setRange(TimeSlice{0, 100'000});
    EXPECT_LT(cell("multiply", "Count").toInt(), 30);
    EXPECT_EQ(grid->columnWidth(0), 333);

    view.setFocus();
    QTest::keyClick(&view, Qt::Key_L);
    QTest::keyClick(&view, Qt::Key_T);
    awaitTraces();
    ASSERT_EQ(grid->model()->rowCount(), 1);
    EXPECT_EQ(grid->model()->index(0, 0).data(), "cudaLaunchKernel");
}

TEST_F(Investigation, TheChosenTraceOfATabLastsAndIsPartOfTheScene) {
    drop({wasteful, frugal});
    view.select(occurrence(1, "iteration", 1));
    view.setFocus();
    QTest::keyClick(&view, Qt::Key_T);
    awaitTraces();
    EXPECT_EQ(window.scene().traceChoice.subject, "B");

    view.select(std::nullopt);
    showTab("Flame");
    choose("Trace of the flame graph", "A");
    awaitTraces();
    view.setRange(TimeSlice{0, 100'000});
    awaitTraces();
    const Scene scene = window.scene();
    EXPECT_EQ(scene.traceChoice.subject, "A");
    EXPECT_THAT(traceFigure(scene, {"flame"}).smallPrint.toStdString(),
                ::testing::Not(HasSubstr("orange")));

    // The details open between the two clicks.
    clickBox("Flame graph", "iteration");
    auto* flame = named<BoxView>(page, "Flame graph");
    QCoreApplication::processEvents();
    flame->setFocus();
    QTest::keyClick(flame, Qt::Key_Return);
    EXPECT_TRUE(flame->picture().boxes.front().details.startsWith("iteration"));
}

TEST_F(Investigation, EveryRowOfEveryTableCanBeChosen) {
    drop({before});
    const Counted counted = countStack(page.stack());
    for (const char* name :
         {"account", "gaps", "steps", "findings", "kernels", "classes", "base-names", "calls",
          "ranges", "transfers", "operators", "launches"}) {
        for (const TableRow& row : traceTable(counted->analysis, 0, name).rows) {
            const std::optional<EventChoice> choice = rowChoice(*counted, 0, name, row);
            ASSERT_TRUE(choice) << name;
            EXPECT_TRUE(choice->slice ||
                        !choice->events(*page.stack().traces[0].loaded, counted->stats(0)).empty())
                << name << ": " << choice->title.toStdString();
        }
    }
}

TEST_F(Investigation, KernelsAreColouredByClassOrByName) {
    drop({before});
    const auto colours = [&] {
        QStringList names;
        const TimelineTrace& trace = timeline.traces[0];
        const std::size_t lane = trace.index->rows()[view.places().rows[0].ref.row].firstLane;
        for (const IntervalIndex& part : trace.lane(lane).parts) {
            names << activityName(trace, part.activity());
        }
        return names;
    };
    EXPECT_THAT(colours(), AllOf(Contains("elementwise"), Contains("reduction")));
    choose("Colours of the kernels", "Colour by name");
    awaitTraces();
    EXPECT_EQ(colours().size(), 7);
    EXPECT_THAT(colours(), ::testing::Not(Contains("elementwise")));
}

TEST_F(Investigation, ASourceLineOpensInTheUsersEditorAsOneWord) {
    Trace trace = inventTrace({.repetitions = 1});
    AttributeTable& table = trace.attributes;
    const StackId stack = table.addFrame(
        {{}, table.texts.intern("step"), table.texts.intern("a b;$(c).py"), 17, true});
    std::ranges::fill(trace.events.attributes, table.intern(AttributeSet{.stack = stack}));
    const std::string source = folder.write("a b;$(c).py", "");
    const std::string told = folder / "told";
    windowSettings().setValue(kEditorKey, QString(R"(sh -c 'printf "%s\n" "$@" > "$0"' )") +
                                              told.c_str() + " +{line} {file}");
    drop({saveTrace(folder, "stacks.sstrace", trace)});
    clickBox("Summary", "Top kernel");
    auto* list = named<QListWidget>(page, "Details of the event");
    list->setCurrentRow(static_cast<int>(details().indexOf("in step, a b;$(c).py:17")));
    QTest::keyClick(list, Qt::Key_Return);
    EXPECT_TRUE(eventually([&] {
        return std::filesystem::exists(told) && readText(told) == "+17\n" + source + "\n";
    }));
}

TEST(ShortNames, TellKernelsApartByWhatDiffers) {
    const QStringList kernels{
        "void at::native::elementwise<4, at::native::AddFunctor<float> >(int)",
        "void at::native::elementwise<4, at::native::AddFunctor<double> >(int)",
        "void at::native::elementwise<4, at::native::MulFunctor<float> >(int)",
        "void swap<1, 2>(int)",
        "void swap<2, 1>(int)",
        "void alone<8>(int)"};
    const ShortTexts names = distinctShortNames(kernels);
    EXPECT_EQ(names[kernels[2]], "elementwise<MulFunctor>");
    EXPECT_EQ(names[kernels[5]], "alone");
    QStringList all = names.values();
    EXPECT_EQ(all.removeDuplicates(), 0);
}

} // namespace
} // namespace solverscope::test
