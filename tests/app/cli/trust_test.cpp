// Other people's systems, the libraries' own solvers, and residual histories.

#include "tests/app/cli/cli.hpp"

namespace solverscope::test {
namespace {

TEST(Trust, TheReferenceCasesEndAsExpected) {
    expectReferenceOutcomes({});
    expectReferenceOutcomes({"--scope", "prepared", "--fused", "false"});
}

void expectScipysIterations(const std::filesystem::path& folder) {
    int solved = 0;
    for (TsvRow row : readTsv(folder / "expected.tsv")) {
        for (const std::string preconditioner : {"none", "jacobi"}) {
            for (const char* scope : {"api", "prepared"}) {
                SCOPED_TRACE(row["file"] + " " + preconditioner + " " + scope);
                const bool meets = row[preconditioner + "_meets"] == "yes";
                if (row["class"] == "spd" && !meets && row[preconditioner + "_iters"] == "20000") {
                    continue; // SciPy ran out of iterations, so there is nothing to compare with.
                }
                const Outcome solve =
                    cli({"solve", folder / row["file"], "--preconditioner", preconditioner,
                         "--scope", scope, "--maxiter", "20000", "--json"});
                if (row["class"] != "spd") {
                    EXPECT_EQ(solve.exitCode, 2);
                    EXPECT_THAT(solve.err, testing::HasSubstr(row["class"]));
                    continue;
                }
                const JsonValue json = solve.json();
                EXPECT_EQ(json["nnz"], std::stoi(row["nnz"]));
                if (meets) {
                    EXPECT_EQ(solve.exitCode, 0);
                    EXPECT_LE(json["iterations"], 1.15 * std::stoi(row[preconditioner + "_iters"]));
                    ++solved;
                } else if (solve.exitCode != 0) {
                    // SciPy claims a success that is false.
                    EXPECT_EQ(json["status"], "stagnated");
                    EXPECT_LT(json["iterations"], 10000);
                }
            }
        }
    }
    EXPECT_GT(solved, 0);
}

TEST(Trust, MatricesConvergeWhereScipyDoesInAboutAsManyIterations) {
    expectScipysIterations(fixtures() / "matrices");
}

TEST(Trust, PublicMatricesConvergeWhereScipyDoesInAboutAsManyIterations) {
    SKIP_WITHOUT_REFERENCE_DATA();
    expectScipysIterations(referenceData() / "matrices");
}

class Peer : public testing::TestWithParam<const char*> {};

TEST_P(Peer, PassesTheGateAndLeavesUnreportedCountsNull) {
    SKIP_UNLESS_AVAILABLE(GetParam());
    const TempDir dir;
    const Outcome run =
        cli(Words{"run", "--cases", "dense-50,poisson-12", "--candidates", GetParam(), "--scopes",
                  "prepared", "--preconditioners", "none,jacobi", "--output", dir / "e"} +
            kBrief);
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_THAT(run.out, testing::HasSubstr("manages its own workspace"));
    const JsonValue rows = tableRows(dir / "e", "medians");
    EXPECT_EQ(rows.size(), 4U);
    for (const JsonValue& row : rows) {
        EXPECT_EQ(row["gate_passed"], true);
        EXPECT_TRUE(row["matvecs"].is_null());
    }
}

INSTANTIATE_TEST_SUITE_P(Trust, Peer, testing::Values("scipy-cg", "eigen-cg"));

TEST(Trust, HistoriesAreSavedOnceAndAgreeBetweenCandidates) {
    SKIP_UNLESS_AVAILABLE("numpy", "torch");
    const TempDir dir;
    ASSERT_EQ(cli({"run", "--cases", "poisson-16", "--candidates", "native,numpy,torch", "--scopes",
                   "api", "--rounds", "1", "--residual-refresh", "20", "--history", "--output",
                   dir / "e"})
                  .exitCode,
              0);
    const JsonValue solved =
        cli({"solve", "poisson-16", "--residual-refresh", "20", "--history", "--json"}).json();
    const JsonValue& expected = solved["history"];
    ASSERT_EQ(expected.size(), solved["matvecs"]);
    EXPECT_EQ(expected[21]["kind"], "restart");

    const JsonValue rows = tableRows(dir / "e", "history");
    ASSERT_EQ(rows.size(), 3 * expected.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const JsonValue& point = expected[i % expected.size()];
        EXPECT_EQ(rows[i]["iteration"], point["iteration"]);
        EXPECT_EQ(rows[i]["kind"], point["kind"]);
        EXPECT_NEAR(rows[i]["norm"].get<double>() / point["norm"].get<double>(), 1, 1e-4);
    }
}

} // namespace
} // namespace solverscope::test
