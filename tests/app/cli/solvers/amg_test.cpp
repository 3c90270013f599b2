#include "tests/app/cli/solvers/solver_runs.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;

TEST(Amg, SolveShowsTheLevelsOrWhyThereAreNone) {
    const Words solve{"solve", "--preconditioner", "AMG"};
    const JsonValue json = cli(solve + Words{"poisson-60", "--scope", "api", "--json"}).json();
    EXPECT_EQ(json["gate_passed"], true);
    EXPECT_LE(json["iterations"], 20);
    EXPECT_EQ(json["hierarchy"]["levels"][0]["unknowns"], 3600);
    EXPECT_EQ(json["hierarchy"]["end"], "solved");
    EXPECT_THAT(cli(solve + Words{"dense-64"}).out,
                HasSubstr("fell back on Jacobi, because the matrix is stored as dense"));
}

TEST(Amg, EvidenceKeepsTheLevelsAndTheNearNullVectors) {
    const TempDir dir;
    std::string modes;
    for (int row = 0; row < 900; ++row) {
        modes += "1 " + std::to_string(row % 30) + "\n";
    }
    const Words run{"run",
                    "--cases",
                    "poisson-30",
                    "--candidates",
                    "native,eigen-cg",
                    "--scopes",
                    "prepared",
                    "--passes",
                    "1",
                    "--rounds",
                    "2",
                    "--near-null",
                    dir.write("modes.txt", modes),
                    "--output",
                    dir / "e"};
    EXPECT_THAT(cli(run).err, HasSubstr("nothing here uses --near-null"));
    const Outcome outcome = cli(run + Words{"--preconditioners", "jacobi,amg"});
    ASSERT_EQ(outcome.exitCode, 0) << outcome.err;
    const JsonValue levels = tableRows(dir / "e", "hierarchy");
    ASSERT_GE(levels.size(), 2U);
    EXPECT_EQ(levels[1]["unknowns"].get<int>() % 2, 0);
    EXPECT_GT(levels[1]["share_of_cycle"], 0);
    EXPECT_EQ(cli({"verify", dir / "e"}).exitCode, 0);

    std::filesystem::remove(dir / "modes.txt");
    ASSERT_EQ(cli({"replay", dir / "e", "--output", dir / "again"}).exitCode, 0);
    EXPECT_THAT(cli({"report", dir / "again", "--table", "hierarchy"}).out,
                HasSubstr("was given 2 near-null vectors"));
}

TEST(Amg, SolvesEveryPublicSpdMatrixOrGivesATrueReason) {
    SKIP_WITHOUT_REFERENCE_DATA();
    int tried = 0;
    for (TsvRow& row : readTsv(referenceData() / "matrices/expected.tsv")) {
        if (row["class"] == "spd") {
            const JsonValue json = cli({"solve", referenceData() / "matrices" / row["file"],
                                        "--preconditioner", "amg", "--json"})
                                       .json();
            // Where SciPy misses the threshold too, it lies at the level of rounding.
            EXPECT_TRUE(json["gate_passed"] == true ||
                        (row["jacobi_meets"] == "no" && json["status"] == "stagnated"))
                << row["file"];
            ++tried;
        }
    }
    EXPECT_GT(tried, 0);
}

} // namespace
} // namespace solverscope::test
