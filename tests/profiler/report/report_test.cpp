#include "profiler/analysis/throughput.hpp"
#include "profiler/json/codec.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/report.hpp"
#include "profiler/report/saved_reports.hpp"
#include "tests/profiler/made_up_evidence.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

Evidence oneLoss(const std::string& caseName) {
    Evidence evidence{.name = "run", .state = CampaignState::Complete};
    evidence.campaign.environment["cpu"] = "Test CPU";
    const Configuration api{Scope::Api};
    addProcess(evidence, 0, api, caseName, {.name = "ours"}, {3});
    addProcess(evidence, 0, api, caseName, {.name = "torch", .role = Role::Control}, {12});
    addProcess(evidence, 0, api, caseName,
               {.name = "numpy",
                .role = Role::Control,
                .caveats = {{"in api", Scope::Api}, {"in session", Scope::Session}}},
               {2});
    return evidence;
}

TEST(Report, HeadlinesCannotLeaveOutALossToAnyControl) {
    const auto sentences = headlines(oneLoss("a"));
    EXPECT_THAT(sentences, Contains(HasSubstr("ours is 4.0× faster than torch")));
    EXPECT_THAT(sentences, Contains(HasSubstr("1.5× slower than numpy")));
}

TEST(Report, NoHeadlineAveragesScopesThatDisagreeOnWhoWins) {
    const auto sentencesWith = [](double apiMs) {
        Evidence evidence;
        evidence.state = CampaignState::Complete;
        for (const auto& [block, scope, ms] :
             {std::tuple{0, Scope::Api, apiMs}, {1, Scope::Prepared, 1.0}}) {
            for (const char* name : {"a", "b"}) {
                addProcess(evidence, block, {scope}, name, {.name = "ours"}, {ms});
                addProcess(evidence, block, {scope}, name,
                           {.name = "theirs", .role = Role::Control}, {4});
            }
        }
        return headlines(evidence);
    };
    EXPECT_THAT(sentencesWith(1),
                Contains(HasSubstr("4.0× faster than theirs (geometric mean of 4 rows)")));
    EXPECT_THAT(sentencesWith(8),
                testing::ElementsAre(HasSubstr("passed the gate"),
                                     HasSubstr("2.0× slower than theirs in the api scope"),
                                     HasSubstr("4.0× faster than theirs in the prepared scope")));
}

TEST(Report, TablesCarryTheirHardwareAndOnlyTheCaveatsThatApply) {
    const std::array folders{oneLoss("a")};
    for (const char* name : {"medians", "ratios", "losses", "lifecycle"}) {
        const Table table = buildTable(name, folders);
        EXPECT_THAT(table.caption, HasSubstr("Test CPU"));
        EXPECT_THAT(table.notes, testing::ElementsAre("numpy: in api"));
    }
    EXPECT_EQ(buildTable("losses", folders).rows.size(), 1U);
    EXPECT_THROW(buildTable("ratios", folders, {"nobody"}), Error);
}

TEST(Report, SeveralFoldersAreNeverPooled) {
    const std::array folders{oneLoss("a"), oneLoss("a")};
    const Table table = buildTable("medians", folders);
    ASSERT_EQ(table.rows.size(), 6U);
    EXPECT_EQ(table.rows.front().cells[0], Cell("run (1)"));
    EXPECT_EQ(table.rows.back().cells[0], Cell("run (2)"));
}

TEST(Report, NamesStayTextInEveryFormat) {
    const std::string name = "=<b>1+1|\"x\",\n\x1b[2J*y*";
    const std::array folders{oneLoss(name)};
    const Report report = fullReport(folders);
    const auto rendered = [&](OutputFormat format) { return render(report, format); };
    EXPECT_THAT(rendered(OutputFormat::Text), Not(HasSubstr("\x1b")));
    EXPECT_THAT(rendered(OutputFormat::Html), Not(HasSubstr("<b>")));
    EXPECT_THAT(rendered(OutputFormat::Markdown),
                HasSubstr(R"(| =&lt;b&gt;1+1\|"x",  \[2J\*y\* |)"));
    EXPECT_THAT(rendered(OutputFormat::Csv), HasSubstr("\n\"'=<b>1+1|\"\"x\"\",\n"));
    EXPECT_EQ(parseJson(rendered(OutputFormat::Json))["tables"]["medians"]["rows"][0]["case"],
              name);
}

TEST(Report, SaysSoWhenTheControlsRegressedToo) {
    Evidence evidence{.campaign = {.ab = AbDesign{.order = "AB"}}};
    for (const double ms : {1.0, 2.0}) {
        for (const Candidate& candidate :
             {Candidate{.name = "ours"}, {.name = "torch", .role = Role::Control}}) {
            addProcess(evidence, static_cast<int>(ms), {}, "a", candidate, {ms, ms, ms, ms});
        }
        evidence.blocks.back().side = ms == 1 ? Side::Baseline : Side::Current;
    }
    EXPECT_THAT(headlines(evidence),
                Contains(HasSubstr("The controls regressed too, beside 1 regressed row")));
    evidence.blocks[1].cases[0].measurements[1] = evidence.blocks[0].cases[0].measurements[1];
    EXPECT_THAT(headlines(evidence), Not(Contains(HasSubstr("controls regressed"))));
}

TEST(Report, TheInventoryCountsLowerMediansAndLosses) {
    const JsonValue rows = parseJson(
        render(buildTable("inventory", std::array{oneLoss("a")}), OutputFormat::Json))["rows"];
    ASSERT_EQ(rows.size(), 2U);
    for (const JsonValue& row : rows) {
        EXPECT_EQ(row["lower"], row["reference"] == "torch" ? 1 : 0);
        EXPECT_EQ(row["losses"], row["reference"] == "torch" ? 0 : 1);
    }
}

TEST(Report, WideNamesAndBadBytesKeepTheColumnsAligned) {
    const Table table{.columns = {metric::kCase, metric::kSize},
                      .rows = {{{Cell("行列行列"), toCell(1)}}, {{Cell("a\xff\xe8"), toCell(2)}}}};
    EXPECT_THAT(render(table, OutputFormat::Text),
                HasSubstr("--------  -\n行列行列  1\na\xff\xe8       2\n"));
}

TEST(SavedReport, RowsAreMatchedByKeyInAnyOrder) {
    const std::string recomputed = savedReports(oneLoss("a")).at("report.json");
    JsonValue saved = parseJson(recomputed);
    for (JsonValue& table : saved["tables"]) {
        std::reverse(table["rows"].begin(), table["rows"].end());
    }
    EXPECT_EQ(figureDifference(dumpJson(saved), recomputed), std::nullopt);

    const auto difference = [&] {
        return figureDifference(dumpJson(saved), recomputed).value_or("");
    };
    JsonValue& ratios = saved["tables"]["ratios"]["rows"];
    ratios[0]["reference"].swap(ratios[1]["reference"]);
    EXPECT_THAT(difference(), HasSubstr("table ratios: reference_ms in row 1"));
    ratios[0]["reference"].swap(ratios[1]["reference"]);
    ratios[1] = ratios[0];
    EXPECT_THAT(difference(), HasSubstr("no row with the key of row 2"));
}

TEST(Report, TheTrafficModelChargesJacobiItsExtraVectors) {
    const Campaign campaign{.cases = {{.name = "a", .n = 2, .nnz = 4}}};
    MedianRow row{.key = {"a"}, .timeMs = Spread{1000}, .gatePassed = true};
    row.solve = GatedSolve{.work = {.iterations = 1, .matvecs = 0}};
    EXPECT_EQ(throughputOf(campaign, row).bytesPerSecond, 128);
    row.key.configuration.preconditioner = kJacobi;
    EXPECT_EQ(throughputOf(campaign, row).bytesPerSecond, 160);
}

TEST(Report, MissingIsNeverZero) {
    std::array folders{oneLoss("a")};
    folders[0].blocks[0].cases[0].measurements[0] = {"ours", {.error = "it crashed"}};
    const Table table = buildTable("medians", folders);
    const JsonValue row = parseJson(render(table, OutputFormat::Json))["rows"][0];
    EXPECT_TRUE(row["median_ms"].is_null());
    EXPECT_TRUE(row["iterations"].is_null());
    EXPECT_EQ(row["problem"], "it crashed");
    EXPECT_THAT(render(table, OutputFormat::Csv), HasSubstr("standard,,,,,,,,,,,,,false"));
}

} // namespace
} // namespace solverscope::test
