#include "app/gui/views/chart_edits.hpp"
#include "app/gui/views/sources.hpp"
#include "app/gui/views/views.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/app/gui/window_fixture.hpp"

namespace solverscope::test {
namespace {

Chart setupView(const char* view, const Evidence& evidence) {
    return std::get<Chart>(buildView(view, {&evidence, 1}));
}

TEST(SetupViews, BreakEvenHasALineForEachRowAndMarksTheCrossing) {
    const Chart chart = setupView("break-even", inventAmg());
    const ChartPanel& panel = chart.groups.at(0).panels.at(0);
    EXPECT_EQ(panel.title, "native wins for up to 2 solves, and amg wins from the third solve");
    EXPECT_EQ(panel.guides, (std::vector{ChartGuide{Qt::Vertical, 3, "from solve 3"}}));
    ASSERT_EQ(panel.marks.size(), 2);
    const ChartMark& amg = panel.marks[1];
    for (const ChartPoint& point : amg.points) {
        EXPECT_DOUBLE_EQ(point.y, 2 + 0.25 * point.x);
    }
    EXPECT_EQ(amg.points.back().kind, PointKind::Marker);
    EXPECT_EQ(amg.points.back().x, 3);
    EXPECT_GE(panel.axis.high, 100);
}

TEST(SetupViews, BreakEvenNamesAFailureAndSaysWhyItIsEmpty) {
    Evidence evidence = inventAmg();
    evidence.blocks[0].cases[0].measurements[1].validation.after->gate.passed = false;
    EXPECT_EQ(marksOf(setupView("break-even", evidence)).at(1).label, "✕ failed the gate: amg");
    const Chart untimed = setupView("break-even", inventEvidence(sixCandidatePlan()));
    EXPECT_TRUE(untimed.groups.empty());
    EXPECT_TRUE(untimed.whenEmpty.contains("No set-up was timed"));
}

TEST(SetupViews, SolversWithTheirOwnPreconditionersShareAPanelWithEachPhase) {
    const Chart chart = setupView("scopes", inventAmg());
    ASSERT_EQ(chart.groups.size(), 1);
    EXPECT_EQ(chart.groups[0].rows.join('|'), "solve|set-up|set-up + solve");
    std::vector<double> values;
    std::ranges::transform(marksOf(chart), std::back_inserter(values),
                           [](const ChartMark& mark) { return *mark.value; });
    EXPECT_THAT(values,
                ::testing::Pointwise(::testing::DoubleEq(), {1.0, 0.25, 0.1, 2.0, 1.1, 2.25}));
    EXPECT_TRUE(chart.notes.contains("Preconditioners: native has jacobi, amg has gamg."));
    EXPECT_EQ(setupView("scaling", inventAmg()).groups.at(0).panels.size(), 3);
}

TEST(SetupViews, AControlWithReferencesHasAMarkForEachOfItsRatios) {
    Evidence evidence = inventAmg({kNoPreconditioner, kJacobi});
    evidence.campaign.candidates[0].role = Role::Control;
    evidence.campaign.candidates[1].references = {"native"};
    ASSERT_EQ(buildTable("ratios", {&evidence, 1}).rows.size(), 2);
    const Chart chart = setupView("ratios", evidence);
    ASSERT_EQ(marksOf(chart).size(), 2);
    EXPECT_TRUE(chart.groups.at(1).heading.contains("against native (jacobi"));
}

TEST(SetupViews, AFilterLeavesTheColoursAsTheyWere) {
    const Chart chart = setupView("scopes", inventAmg());
    EXPECT_TRUE(chart.colours.contains("amg"));
    EXPECT_EQ(filtered(chart, {"amg"}, {}).colours, chart.colours);
}

TEST(SetupViews, AnAbOfTwoVariantsIsOneSource) {
    Evidence evidence = inventAmg();
    evidence.campaign.ab = AbDesign{.order = "AB", .variants = VariantPair{"native", "amg"}};
    EXPECT_EQ(sourcesOf(std::vector{evidence, inventAmg()}).size(), 2);
}

} // namespace
} // namespace solverscope::test
