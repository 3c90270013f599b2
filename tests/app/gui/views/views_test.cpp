#include "app/gui/views/chart_edits.hpp"
#include "app/gui/views/views.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/app/gui/window_fixture.hpp"

#include <cmath>

namespace solverscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

Chart chartOf(const char* view, const Evidence& evidence) {
    return std::get<Chart>(buildView(view, {&evidence, 1}));
}

Evidence onePair() {
    return inventEvidence({.cases = {{.matrix = "dense-64"}},
                           .candidates = {"cuda-native", "cuda-cublas", "torch-cuda"},
                           .scopes = {Scope::Prepared},
                           .capture = true});
}

TEST(Views, EveryRowOfALargeCampaignHasAMarkAndEveryLossSaysSo) {
    const Evidence evidence = inventEvidence(presetPlan("cuda-scopes"));
    EXPECT_EQ(marksOf(chartOf("scopes", evidence)).size(), 8 * 3 * 3 * 2 * 2);
    const std::vector<ChartMark> ratios = marksOf(chartOf("ratios", evidence));
    EXPECT_EQ(ratios.size(), 8 * 2 * 3 * 2 * 2);
    EXPECT_EQ(std::ranges::count(ratios, MarkState::Loss, &ChartMark::state), ratios.size() / 3);
    for (const ChartMark& mark : ratios) {
        EXPECT_EQ(mark.label, mark.state == MarkState::Loss ? "1.500 loss" : "0.5000");
    }
}

TEST(Views, TheRatioPlotHasTheRowsOfTheRatioTable) {
    const Evidence evidence = inventEvidence(sixCandidatePlan());
    for (const ReportOptions& options : {ReportOptions(), {"torch"}, {"cuda-cublas"}}) {
        std::multiset<RowName> plotted;
        for (const auto& mark :
             marksOf(std::get<Chart>(buildView("ratios", {&evidence, 1}, options)))) {
            plotted.insert(mark.names[0]);
        }
        const std::vector<RowName> listed = rowNames(buildTable("ratios", {&evidence, 1}, options));
        EXPECT_EQ(plotted, std::multiset(listed.begin(), listed.end()));
    }
}

TEST(Views, ALadderPutsItsModesWhereScopesWouldBe) {
    const Chart chart = chartOf("scopes", inventEvidence(presetPlan("ladder")));
    ASSERT_EQ(chart.groups.size(), 2);
    EXPECT_EQ(chart.groups[1].heading, "GPU · prepared/jacobi");
    EXPECT_EQ(chart.groups[1].rows.join(' '), "host device graph persistent");
}

TEST(Views, ScalingRunsFromSmallToLargeAndKeepsFormatsApart) {
    Evidence evidence = inventEvidence(sixCandidatePlan());
    std::vector<CaseInfo>& cases = evidence.campaign.cases;
    cases[0].n = 500;
    cases[1].n = 20;
    cases[2].format = Format::Csr;
    const ChartPanel api = chartOf("scaling", evidence).groups[0].panels[0];
    ASSERT_EQ(api.marks.size(), 6);
    EXPECT_EQ(api.marks[0].points[0].x, 20);
    EXPECT_EQ(api.marks[3].points[0].x, 500);
    EXPECT_EQ(api.marks[3].points[0].y, 3);
}

TEST(Views, RoundsShowEverySampleAndItsDrift) {
    Evidence evidence = onePair();
    evidence.blocks[1].cases[0].measurements[0].nanoseconds = {1'000'000, 1'000'000, 9'000'000,
                                                               2'000'000, 4'000'000};
    evidence.blocks[0].cases[0].measurements[0].validation.error = "it crashed";
    const ChartPanel panel = chartOf("rounds", evidence).groups[0].panels[0];
    ASSERT_EQ(panel.marks.size(), 3);
    EXPECT_EQ(panel.marks[0].points[0].kind, PointKind::Cross);
    EXPECT_EQ(panel.marks[1].points[2].x, 6);
    EXPECT_EQ(panel.marks[1].points[2].y, 9);
    EXPECT_EQ(panel.marks[1].value, 2);
    EXPECT_THAT(panel.marks[1].details.toStdString(), HasSubstr("earlier half: 3.000"));
    EXPECT_EQ(panel.marks[2].label, "✕ lost its worker");
    EXPECT_EQ(panel.guides, (std::vector{ChartGuide{Qt::Vertical, 3.5}}));
}

TEST(Views, ConvergenceHasEachKindOfResidualAndOneCurveForEqualScopes) {
    Evidence evidence = inventEvidence({.cases = {{.matrix = "a"}}, .candidates = {"native"}});
    for (Block& block : evidence.blocks) {
        using enum ResidualKind;
        block.cases[0].measurements[0].history = {{0, True, 9},
                                                  {1, Recursive, 1},
                                                  {1, Restart, 2},
                                                  {2, Recursive, INFINITY},
                                                  {4, True, 0}};
    }
    evidence.blocks[2].cases[0].measurements[0].validation.after->gate = {false, 0.5, 3e-6};
    const ChartPanel panel = chartOf("convergence", evidence).groups[0].panels[0];
    ASSERT_EQ(panel.marks.size(), 2);
    EXPECT_EQ(panel.marks[0].names.size(), 2);
    std::vector<PointKind> kinds;
    std::ranges::transform(panel.marks[0].points, std::back_inserter(kinds), &ChartPoint::kind);
    using enum PointKind;
    EXPECT_EQ(kinds, (std::vector{Line, Ring, Line, Restart, Ring, Marker}));
    EXPECT_EQ(panel.marks[1].points.back().kind, Cross);
    EXPECT_EQ(panel.guides, (std::vector{ChartGuide{Qt::Horizontal, 3e-6}}));
    EXPECT_THAT(panel.vertical.low, AllOf(::testing::Gt(0), ::testing::Lt(2e-7)));
}

TEST(Views, AFilterCountsARowOnceHoweverManyMarksItHas) {
    const Evidence evidence = inventEvidence(sixCandidatePlan());
    const FlaggedRows flagged = flaggedRowsOf({&evidence, 1}, {});
    for (const char* view : {"scopes", "scaling", "rounds", "convergence"}) {
        const Chart shown = filtered(chartOf(view, evidence), {.words = "poisson"}, flagged);
        EXPECT_EQ(shown.whenEmpty, "Filtered: 36 of 54 rows are hidden, with 6 losses.") << view;
    }
}

TEST(Views, TheForestGivesVerdictsWithTheControlsBesideTheirRows) {
    Evidence evidence = inventAb({.cases = {{.matrix = "a"}}, .candidates = {"native", "torch"}});
    evidence.blocks[2].cases[0].measurements[0].validation.after->gate = {false, 0.5, 3e-6};
    const Chart forest = chartOf("forest", evidence);
    QStringList labels;
    for (const ChartMark& mark : marksOf(forest)) {
        labels << mark.label;
    }
    EXPECT_EQ(labels.join('|'), "1.200 regression|1.000 within 5%|1.000 within 5%|1.000 within 5%|"
                                "✕ comparison failed|1.000 within 5%");
    EXPECT_THAT(marksOf(forest)[0].details.toStdString(),
                AllOf(HasSubstr("B: 3.600 ms, from 18 samples in 6 processes"),
                      HasSubstr("Control torch: 1.000")));
    EXPECT_EQ(filtered(forest, {.words = "session"}, {}).whenEmpty,
              "Filtered: 4 of 6 rows are hidden, with 1 loss and 1 failure.");
    const std::vector<ChartMark> medians = marksOf(chartOf("scopes", evidence));
    EXPECT_EQ(medians[0].value, 3) << "the sides are never pooled";
    EXPECT_EQ(medians[1].value, 3.6);
}

TEST(Views, TwoFoldersAreComparedOnlyIfTheirHardwareAgrees) {
    std::vector folders{onePair(), onePair()};
    EXPECT_EQ(marksOf(std::get<Chart>(buildView("forest", folders))).size(), 3);
    folders[1].campaign.environment["cpu"] = "Other CPU";
    const auto refused = std::get<Chart>(buildView("forest", folders));
    EXPECT_TRUE(refused.groups.empty());
    EXPECT_THAT(refused.whenEmpty.toStdString(), HasSubstr("Other CPU"));
}

TEST(Views, DetailsGiveValuesUnitsSamplesAndTheGate) {
    for (const char* view : {"scopes", "ratios", "scaling", "rounds"}) {
        EXPECT_THAT(marksOf(chartOf(view, onePair()))[0].details.toStdString(),
                    AllOf(HasSubstr("1.000 ms"), HasSubstr("Samples: 6, from 2 processes"),
                          HasSubstr("Gate passed: true residual 2.000e-07")));
    }
}

TEST(Views, ARowThatFailedTheGateStaysButHasNoValue) {
    Evidence evidence = onePair();
    evidence.blocks[1].cases[0].measurements[0].validation.after->gate = {false, 0.5, 3e-6};
    for (const char* view : {"scopes", "ratios"}) {
        const ChartMark mark = marksOf(chartOf(view, evidence))[0];
        EXPECT_EQ(mark.candidate, "cuda-native");
        EXPECT_EQ(mark.label, "✕ failed the gate");
        EXPECT_FALSE(mark.value);
    }
}

TEST(Views, ARowThatLostOneOfItsProcessesIsDoubtful) {
    Evidence evidence = onePair();
    evidence.blocks[1].cases[0].measurements[0].validation.error = "it crashed";
    const ChartMark mark = marksOf(chartOf("scopes", evidence))[0];
    EXPECT_EQ(mark.label, "1.000 ?");
    EXPECT_THAT(mark.details.toStdString(), HasSubstr("it crashed"));
}

TEST(Views, ZeroMissingAndUnhealthyCountsAllDiffer) {
    Evidence evidence = onePair();
    evidence.captures[1].totals[Lifecycle::Malloc].reset();
    evidence.captures[2].health.problems = {{"dropped_records", "3 records were dropped."}};
    const std::vector<ChartMark> mallocs = chartOf("lifecycle", evidence).groups[0].panels[0].marks;
    EXPECT_EQ(mallocs[0].label, "0");
    EXPECT_EQ(mallocs[0].value, 0);
    EXPECT_EQ(mallocs[1].label, "unknown");
    EXPECT_FALSE(mallocs[1].value);
    EXPECT_EQ(mallocs[2].label, "0 ?");
    EXPECT_THAT(mallocs[2].details.toStdString(), HasSubstr("3 records were dropped."));
}

TEST(Views, SeveralFoldersAreEachNamedEvenWithoutData) {
    std::vector folders{onePair(), onePair()};
    folders[1].captures.clear();
    const auto scopes = std::get<Chart>(buildView("scopes", folders));
    ASSERT_EQ(scopes.groups.size(), 1);
    EXPECT_THAT(marksOf(scopes)[1].details.toStdString(), HasSubstr("invented (2): cuda-native"));
    EXPECT_TRUE(scopes.notes.isEmpty());
    folders[1].campaign.cases[0].inputHash = "other";
    EXPECT_EQ(std::get<Chart>(buildView("scaling", folders)).notes.back(),
              "dense-64 is not the same system in every folder.");
    EXPECT_THAT(std::get<Chart>(buildView("lifecycle", folders)).caption.toStdString(),
                HasSubstr("invented (2): No captures"));
}

TEST(Views, CaptionsSayWhenTheEvidenceIsIncomplete) {
    Evidence evidence = onePair();
    evidence.state = CampaignState::Cancelled;
    evidence.blocks.pop_back();
    EXPECT_THAT(chartOf("scopes", evidence).caption.toStdString(),
                HasSubstr("SHA-256 0123456789ab; cancelled, with 1 of 2 blocks."));
}

} // namespace
} // namespace solverscope::test
