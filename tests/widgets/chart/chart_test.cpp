#include "tests/widgets/qt_fixture.hpp"
#include "widgets/chart/axis_ticks.hpp"
#include "widgets/chart/chart_view.hpp"
#include "widgets/style/candidate_style.hpp"

#include <QTest>
#include <QToolTip>

namespace solverscope::test {
namespace {

using Charts = QtFixture;
using ::testing::ElementsAre;

/// Every lane holds the value 1 on an axis to 2.
Chart uniformChart(int groups, int panels, const QStringList& rows, const QStringList& candidates) {
    ChartPanel panel{.title = "poisson3d-160", .axis = {0, 2}};
    for (const QString& row : rows) {
        for (const QString& candidate : candidates) {
            panel.marks.push_back({.row = row,
                                   .candidate = candidate,
                                   .value = 1,
                                   .label = "0.005123",
                                   .details = row + " of " + candidate,
                                   .names = {{{"", row.toStdString(), candidate.toStdString()}}}});
        }
    }
    const ChartGroup group{"GPU · jacobi/persistent", rows, candidates, std::vector(panels, panel)};
    return {.axisLabel = "ms", .groups = std::vector(groups, group), .candidates = candidates};
}

void expectLegible(const ChartLayout& layout) {
    std::vector<QRect> boxes;
    for (const PanelPlace& place : layout.panels) {
        boxes.insert(boxes.end(), {place.title, place.axisLabel, place.rowLabels});
        EXPECT_GE(place.plot.width(), 100);
        EXPECT_GE(place.title.width(), textWidth(place.panel->title, TextStyle::Body));
        for (const ChartMark& mark : place.panel->marks) {
            boxes.push_back(place.lane(mark));
            EXPECT_GE(boxes.back().height(), QFontMetrics(figureFont(TextStyle::Small)).ascent());
            EXPECT_EQ(markAt(layout.panels, boxes.back().center()).mark, &mark);
        }
    }
    std::erase_if(boxes, [](const QRect& box) { return box.isEmpty(); });
    for (const QRect& box : boxes) {
        ASSERT_TRUE(QRect({}, layout.size).contains(box));
        ASSERT_EQ(std::ranges::count_if(boxes, [&](auto other) { return other.intersects(box); }),
                  1);
    }
}

TEST_F(Charts, NothingOverlapsOrLeavesThePageAtAnySize) {
    for (const Chart& chart :
         {uniformChart(1, 1, {"api"}, {"native"}), uniformChart(8, 1, {"prepared"}, {"a", "b"}),
          uniformChart(4, 8, {"api", "session", "prepared"}, {"a", "b", "c"})}) {
        for (const int width : {500, 1080, 2400}) {
            SCOPED_TRACE(width);
            expectLegible(layOutChart(chart, width, 450));
        }
    }
}

TEST_F(Charts, AFewRowsStillFillALargePage) {
    const Chart chart = uniformChart(2, 3, {"a", "b", "c"}, {"native"});
    const ChartLayout layout = layOutChart(chart, 1750, 800);
    expectLegible(layout);
    EXPECT_NEAR(layout.size.height(), 750, 50);
}

TEST_F(Charts, TicksAreRoundAndThinOutWithTheRoom) {
    const auto labels = [](AxisScale scale, AxisRange range, int pixels) {
        std::vector<std::string> texts;
        for (const AxisTick& tick : axisTicks(scale, range, pixels)) {
            texts.push_back(tick.label.toStdString());
        }
        return texts;
    };
    EXPECT_THAT(labels(AxisScale::Ratio, {0.004, 1.8}, 200), ElementsAre("0.01", "0.1", "1"));
    EXPECT_THAT(labels(AxisScale::Ratio, {0.7, 1.65}, 400),
                ElementsAre("0.8", "1", "1.2", "1.4", "1.6"));
    EXPECT_THAT(labels(AxisScale::Ratio, {0.93, 1.08}, 200), ElementsAre("0.95", "1", "1.05"));
    EXPECT_THAT(labels(AxisScale::Log, {1e-11, 50}, 140), ElementsAre("1e-10", "1e-5", "1e0"));
    EXPECT_THAT(labels(AxisScale::Amount, {0, 0.31}, 200), ElementsAre("0", "0.1", "0.2", "0.3"));
    EXPECT_THAT(labels(AxisScale::Count, {0, 2}, 600), ElementsAre("0", "1", "2"));
}

TEST_F(Charts, CandidatesDifferInBothColourAndShape) {
    const QStringList names{"native",  "native-blas", "cuda-native", "cuda-cublas", "cuda-cusparse",
                            "numpy",   "torch",       "torch-cuda",  "scipy-cg",    "eigen-cg",
                            "cupy-cg", "jax-cg",      "petsc",       "hypre",       "cholmod",
                            "pyamg",   "hypre-cuda"};
    for (const Theme& theme : {lightTheme(), darkTheme()}) {
        for (const QString& a : names) {
            EXPECT_NE(candidateStyle(a, theme).fill, candidateStyle("mine", theme).fill);
            for (const QString& b : names) {
                EXPECT_EQ(candidateStyle(a, theme).colour == candidateStyle(b, theme).colour,
                          a == b);
                EXPECT_EQ(candidateStyle(a, theme).shape == candidateStyle(b, theme).shape, a == b);
            }
        }
    }
}

TEST_F(Charts, VariantsHaveTheirCandidatesShapeAndColoursOfTheirOwn) {
    QStringList names{
        "petsc",         "petsc-icc",   "petsc-gamg", "petsc-jacobi", "hypre-boomeramg",
        "native-jacobi", "native-none", "mine",       "yours"};
    const ColourChoices colours = distinctColours(names);
    for (const Theme& theme : {lightTheme(), darkTheme()}) {
        std::set<QRgb> seen;
        for (const QString& name : names) {
            EXPECT_TRUE(seen.insert(candidateStyle(name, theme, colours).colour.rgb()).second)
                << name.toStdString();
        }
    }
    std::ranges::reverse(names);
    EXPECT_EQ(distinctColours(names), colours);
    const Theme& theme = lightTheme();
    EXPECT_EQ(candidateStyle("mine", theme, distinctColours({"mine"})).colour,
              candidateStyle("mine", theme).colour);
    EXPECT_EQ(candidateStyle("petsc-icc", theme).shape, candidateStyle("petsc", theme).shape);
}

TEST_F(Charts, AMarkerIsPaintedAtItsValueAndHoverShowsItsDetailsAsText) {
    ChartView view;
    view.setChart(uniformChart(1, 1, {"api", kAwkwardName}, {"torch"}));
    view.resize(600, 300);
    view.show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&view));
    const QRect lane = view.laneOf(view.chart().groups[0].panels[0].marks[1]);
    const int axisWidth = lane.width() - textWidth("0.005123", TextStyle::Small) - 12;
    const QPoint half(lane.x() + 8 + (axisWidth - 8) / 2, lane.center().y());
    EXPECT_EQ(view.grab().toImage().pixelColor(half), candidateStyle("torch", lightTheme()).colour);

    QTest::mouseMove(view.windowHandle(), lane.center());
    EXPECT_EQ(shownText(QToolTip::text()), std::string(kAwkwardName) + " of torch");
}

/// A view whose owner grants every selection.
class ChartInput : public QtFixture {
protected:
    void show(const Chart& chart) {
        QObject::connect(&view, &ChartView::selectionWanted,
                         [this](const RowSet& rows) { view.setSelection(selection = rows); });
        view.setChart(chart);
        view.resize(900, 400);
        view.show();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&view));
    }

    void zoomInAt(QPoint pixel) {
        QWheelEvent event(pixel, view.viewport()->mapToGlobal(pixel), {}, {0, 360}, Qt::NoButton,
                          Qt::ControlModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(view.viewport(), &event);
    }

    const ChartPanel& panel(int index) { return view.chart().groups[0].panels[index]; }
    QPoint centreOf(int mark) { return view.laneOf(panel(0).marks[mark]).center(); }

    ChartView view;
    RowSet selection;
};

Chart twoPoints() {
    ChartPanel panel{.axis = {0, 10}, .vertical = {1e-8, 1}, .axisName = "shared"};
    for (const ChartPoint point : {ChartPoint{4, 1e-2, PointKind::Marker, "Norm"},
                                   ChartPoint{6, 1e-5, PointKind::Marker, "Norm"}}) {
        panel.marks.push_back({.candidate = "torch", .details = "name\ngate", .points = {point}});
    }
    ChartGroup group{.panels = {panel, panel, panel}};
    group.panels[2].axisName = "apart";
    return {.axisLabel = "iteration",
            .groups = {group},
            .vertical = VerticalAxis{.notation = Notation::Scientific}};
}

TEST_F(ChartInput, ClicksAndKeysSelect) {
    show(uniformChart(1, 1, {"api", "session"}, {"a", "b"}));
    const auto names = [&](std::initializer_list<int> marks) {
        RowSet rows;
        for (const int mark : marks) {
            rows.insert(panel(0).marks[mark].names[0]);
        }
        return rows;
    };
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, centreOf(0));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, Qt::ControlModifier, centreOf(2));
    EXPECT_EQ(selection, names({0, 2}));
    QTest::keyClick(&view, Qt::Key_Space);
    QTest::keyClick(&view, Qt::Key_Down);
    QTest::keyClick(&view, Qt::Key_Space);
    EXPECT_EQ(selection, names({0, 3}));
    EXPECT_EQ(view.accessibleDescription(), "session of b");
    QTest::keyClick(&view, Qt::Key_Escape);
    EXPECT_TRUE(selection.empty());
}

TEST_F(ChartInput, ZoomKeepsThePointUnderThePointerAndADragTakesItAlong) {
    show(twoPoints());
    const QPoint before = centreOf(0);
    QTest::mouseMove(view.windowHandle(), before);
    EXPECT_EQ(shownText(QToolTip::text()), "name\nNorm: 1.000e-02, at iteration 4\ngate");
    zoomInAt(before);
    EXPECT_NEAR(panel(0).axis.high - panel(0).axis.low, 10 * 0.8 * 0.8 * 0.8, 1e-9);
    EXPECT_LE((centreOf(0) - before).manhattanLength(), 12);
    EXPECT_EQ(panel(1).vertical, panel(0).vertical);
    EXPECT_EQ(panel(2).axis, (AxisRange{0, 10}));

    const QPoint grip = centreOf(0);
    QTest::mousePress(view.viewport(), Qt::LeftButton, {}, grip);
    QTest::mouseMove(view.viewport(), grip + QPoint(30, 20));
    QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, grip + QPoint(30, 20));
    EXPECT_LE((centreOf(0) - grip - QPoint(30, 20)).manhattanLength(), 12);

    const AxisRange zoomed = panel(0).axis;
    view.setChart(twoPoints());
    EXPECT_EQ(panel(0).axis, zoomed) << "new results keep the zoom";
    QTest::keyClick(&view, Qt::Key_0);
    EXPECT_FALSE(view.zoomed());
    EXPECT_EQ(centreOf(0), before);
}

TEST_F(ChartInput, ZoomedBarsKeepTheirZeroAndSayWhenTheyAreCut) {
    show(uniformChart(1, 1, {"api"}, {"a"}));
    zoomInAt(centreOf(0));
    QTest::keyClick(&view, Qt::Key_Plus);
    QTest::keyClick(&view, Qt::Key_Right, Qt::ShiftModifier);
    EXPECT_EQ(panel(0).axis.low, 0);
    EXPECT_EQ(shownLabel(panel(0), panel(0).marks[0]), "» 0.005123");
    for (int step = 0; step < 4; ++step) {
        QTest::keyClick(&view, Qt::Key_Minus);
    }
    EXPECT_FALSE(view.zoomed());
}

} // namespace
} // namespace solverscope::test
