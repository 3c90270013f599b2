#include "tests/app/cli/solvers/solver_runs.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;

std::map<std::string, JsonValue> rowsByVariant(const JsonValue& tuning) {
    std::map<std::string, JsonValue> rows;
    for (const JsonValue& row : tuning["rows"]) {
        rows[row["variant"]] = row;
    }
    return rows;
}

TEST(Tune, ConfirmsAWinnerInOrdinaryEvidence) {
    const TempDir dir;
    const Outcome tune = cli({"tune", "dense-256", "--candidates", "native,cuda-cublas", "--json",
                              "--output", dir / "e"});
    ASSERT_EQ(tune.exitCode, 0) << tune.err;
    const JsonValue json = tune.json();
    EXPECT_EQ(json["winner"], "native-jacobi");
    EXPECT_THAT(json["recipe"], HasSubstr("Preconditioner::Jacobi"));
    const JsonValue best = json["rows"][0];
    EXPECT_EQ(best["standing"], "confirmed");
    EXPECT_EQ(best["iterations"], 4);
    EXPECT_EQ(best["gate_passed"], true);
    EXPECT_EQ(tableRows(dir / "e", "ranking")[0]["solve_ms"], best["solve_ms"]);
    EXPECT_EQ(tableRows(dir / "e", "ineligible")[0]["candidate"], "cuda-cublas");
    EXPECT_EQ(cli({"verify", dir / "e"}).exitCode, 0);
    EXPECT_EQ(cli({"replay", dir / "e", "--output", dir / "again"}).exitCode, 0);
    EXPECT_THAT(cli({"tune", "dense-8", "--output", dir / "e"}).err,
                HasSubstr("never overwritten"));
}

TEST(Tune, CountsTheSolvesAndStopsWhatCannotWin) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const TempDir dir;
    const Words tune{"tune", "poisson-4", "--json"};
    const Words variants =
        functions({"wrong", "pausing"}) + Words{"--candidates", "wrong",
                                                "--variant",    "endless=pausing,setup=1000",
                                                "--variant",    "plain=pausing,solve=0.03",
                                                "--variant",    "amg=pausing,setup=0.3"};
    const Outcome once = cli(tune + variants + Words{"--output", dir / "a"});
    ASSERT_EQ(once.exitCode, 0) << once.err;
    EXPECT_EQ(once.json()["winner"], "plain");
    auto rows = rowsByVariant(once.json());
    EXPECT_EQ(rows["endless"]["standing"], "stopped");
    EXPECT_EQ(rows["endless"]["setup_ms"], nullptr);
    EXPECT_EQ(rows["wrong"]["gate_passed"], false);
    EXPECT_EQ(
        cli(tune + variants + Words{"--output", dir / "b", "--solves", "100"}).json()["winner"],
        "amg");
}

TEST(Tune, DoesNotJudgeAUsersSolverByItsFirstCall) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const TempDir dir;
    const Outcome tune =
        cli(Words{"tune", "poisson-4", "--solves", "100", "--json", "--output", dir / "e",
                  "--candidates", "slow_at_first", "--variant", "plain=pausing,solve=0.02"} +
            functions({"pausing", "slow_at_first"}));
    EXPECT_EQ(tune.json()["winner"], "slow_at_first") << tune.out;
}

TEST(Tune, EndsByItsTimeLimitEvenIfNothingFinishes) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const TempDir dir;
    const Outcome tune =
        cli(Words{"tune", "poisson-4", "--time-limit", "10", "--json", "--output", dir / "e",
                  "--candidates", "wrong", "--variant", "endless=pausing,solve=1000"} +
            functions({"wrong", "pausing"}));
    ASSERT_EQ(tune.exitCode, 1) << tune.err;
    EXPECT_EQ(tune.json()["winner"], nullptr);
    EXPECT_THAT(rowsByVariant(tune.json())["endless"]["problem"].dump(), HasSubstr("--time-limit"));
}

TEST(Tune, LeavesSlowStartersOutOfAShortTimeLimitUnlessTheyAreNamed) {
    const TempDir dir;
    const auto planned = [&](const std::string& folder, const Words& more) {
        const Outcome tune =
            cli(Words{"tune", "poisson-4", "--time-limit", "29", "--output", dir / folder} + more);
        EXPECT_EQ(tune.exitCode, 0) << tune.err;
        return tableRows(dir / folder, "ranking").dump() +
               tableRows(dir / folder, "ineligible").dump();
    };
    const std::string all = planned("all", {});
    EXPECT_THAT(all, HasSubstr("scipy-cg"));
    EXPECT_THAT(all, testing::Not(testing::ContainsRegex("\"(torch|cupy|jax)")));
    EXPECT_THAT(planned("named", {"--candidates", "native,cupy-cg"}), HasSubstr("\"cupy-cg"));
}

} // namespace
} // namespace solverscope::test
