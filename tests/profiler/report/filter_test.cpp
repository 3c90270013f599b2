#include "profiler/analysis/medians.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/row_filter.hpp"
#include "profiler/report/table_choice.hpp"
#include "solverscope/error.hpp"
#include "tests/profiler/made_up_evidence.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

using testing::HasSubstr;

/// On "lost", ours loses to both controls; on "won" it wins; on "failed" it fails the gate.
Evidence threeOutcomes() {
    Evidence evidence{.name = "run", .state = CampaignState::Complete};
    const Configuration api{.scope = Scope::Api, .fused = false};
    for (const auto& [name, time] : {std::pair{"lost", 5.0}, {"won", 1.0}, {"failed", 0.5}}) {
        addProcess(evidence, 0, api, name, {.name = "ours"}, {time}).validation.after->gate.passed =
            time >= 1;
        addProcess(evidence, 0, api, name, {.name = "torch", .role = Role::Control}, {3});
        addProcess(evidence, 0, api, name, {.name = "numpy", .role = Role::Control}, {2});
    }
    return evidence;
}

Table filtered(const char* name, const RowFilter& filter) {
    const std::vector folders{threeOutcomes()};
    return filtered(buildTable(name, folders), filter, flaggedRowsOf(folders, {}));
}

std::string rowsOf(const Table& table) {
    std::string text;
    for (const RowName& name : rowNames(table)) {
        text += name[Facet::Candidate] + "@" + name[Facet::Case] + " ";
    }
    return text;
}

TEST(RowFilter, ATableRowHasTheNameOfItsKey) {
    const Evidence evidence = threeOutcomes();
    const Table table = buildTable("medians", std::vector{evidence, evidence});
    EXPECT_EQ(rowNames(table).front(), rowName(medianRows(evidence).front().key, "run (1)"));
}

TEST(RowFilter, WordsAndValuesHideRowsAndTheCaptionCountsThem) {
    const Table table =
        filtered("medians", {" WON  unfused -num -", {{Facet::Candidate, "torch"}}});
    EXPECT_EQ(rowsOf(table), "ours@won ");
    EXPECT_THAT(table.caption, HasSubstr("8 of 9 rows are hidden, with 1 loss and 1 failure."));
    EXPECT_THAT(filtered("ratios", {"won"}).caption,
                HasSubstr("2 of 4 rows are hidden, with 2 losses."));
    EXPECT_THAT(filtered("medians", {"api"}).caption, testing::Not(HasSubstr("Filtered")));
    EXPECT_EQ(filtered("environment", {"warmups"}).rows.size(), 1);
}

TEST(RowFilter, TroubleKeepsLossesTheirReferencesAndFailures) {
    EXPECT_EQ(rowsOf(filtered("medians", {.flaggedOnly = true})),
              "ours@lost torch@lost numpy@lost ours@failed ");
    EXPECT_EQ(filtered("cases", {.flaggedOnly = true}).rows.size(), 3);
}

TEST(TableChoice, TiesKeepTheirOrderAndAFailedGateKeepsItsColumn) {
    const TableChoice choice{{"candidate", "CASE"}, "median_ms", true};
    const Table table = chosenFrom(filtered("medians", {"-numpy"}), choice);
    EXPECT_EQ(rowsOf(table), "ours@lost torch@lost torch@won torch@failed ours@won ours@failed ");
    EXPECT_TRUE(findColumn(table, "gate_passed"));
    EXPECT_EQ(chosenFrom(filtered("medians", {"won"}), choice).columns.size(), 2);
    EXPECT_THROW(chosenFrom(table, {.sortBy = "speed"}), Error);
}

} // namespace
} // namespace solverscope::test
